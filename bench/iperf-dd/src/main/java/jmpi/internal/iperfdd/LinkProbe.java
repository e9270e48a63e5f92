package jmpi.internal.iperfdd;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import jmpi.internal.text.Text;
import org.HdrHistogram.Histogram;

/** Measures the way from this host to a {@link LinkServer}, on plain TCP sockets. */
final class LinkProbe {
  private static final List<Integer> PERCENTILES = List.of(50, 90, 99);
  private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(30);

  /** Round trips get this share of the bandwidth test's time, after as much again to warm up. */
  static final double LATENCY_SHARE = 0.1;

  private final Endpoint server;
  private final int streams;
  private final long nanos;
  private final String size;
  private final List<String> addresses;

  LinkProbe(Endpoint server, int streams, double seconds) {
    this.server = server;
    this.streams = streams;
    this.nanos = (long) (seconds * 1e9);
    this.size = inWords(seconds);
    this.addresses = new ArrayList<>(server.addresses());
  }

  static String inWords(double seconds) {
    return Text.plain(seconds) + " s";
  }

  List<Reading> measure() {
    try {
      List<Reading> readings = new ArrayList<>(latency());
      readings.addFirst(bandwidth());
      return readings;
    } catch (IOException e) {
      return List.of(
          Reading.failed("tcp-bandwidth", streams, "MB/s", size, String.valueOf(e.getMessage())));
    }
  }

  private List<Reading> latency() throws IOException {
    long duration = (long) (nanos * LATENCY_SHARE);
    Histogram trips;
    try (SocketChannel channel = connect(LinkServer.ECHO)) {
      Callable<Histogram> warmThenTimed =
          () -> {
            roundTrips(channel, duration);
            return roundTrips(channel, duration);
          };
      trips = together(List.of(warmThenTimed)).getFirst();
    }
    return latencies("tcp", trips, duration);
  }

  /** The percentiles of round trips that were made for so many nanoseconds. */
  static List<Reading> latencies(String transport, Histogram trips, long duration) {
    List<Reading> readings = new ArrayList<>();
    for (int percentile : PERCENTILES) {
      double micros = trips.getValueAtPercentile(percentile) / 1e3;
      String name = transport + "-latency-p" + percentile;
      readings.add(new Reading(name, 1, duration * 1e-9, micros, "us", "1 B", ""));
    }
    return readings;
  }

  private static Histogram roundTrips(SocketChannel channel, long duration) throws IOException {
    Histogram trips = new Histogram(3);
    ByteBuffer ping = ByteBuffer.allocateDirect(1);
    long end = System.nanoTime() + duration;
    do {
      long start = System.nanoTime();
      channel.write(ping.clear());
      if (channel.read(ping.clear()) < 0) {
        throw new EOFException("the other host closed the connection");
      }
      trips.recordValue(System.nanoTime() - start);
    } while (System.nanoTime() - end < 0);
    return trips;
  }

  /** Counts what arrived, over the time until the last byte had. */
  private Reading bandwidth() throws IOException {
    byte[] noise = new byte[LinkServer.CHUNK_BYTES];
    RandomGenerator.getDefault().nextBytes(noise);
    ByteBuffer chunk = ByteBuffer.allocateDirect(noise.length).put(noise);
    List<SocketChannel> channels = new ArrayList<>();
    try {
      while (channels.size() < streams) {
        channels.add(connect(LinkServer.SINK));
      }
      long start = System.nanoTime();
      List<Callable<Long>> senders = new ArrayList<>();
      channels.forEach(
          channel -> senders.add(() -> send(channel, chunk.duplicate(), start + nanos)));
      long bytes = together(senders).stream().mapToLong(Long::longValue).sum();
      return Reading.throughput("tcp-bandwidth", streams, bytes, System.nanoTime() - start, size);
    } finally {
      for (SocketChannel channel : channels) {
        channel.close();
      }
    }
  }

  private static long send(SocketChannel channel, ByteBuffer chunk, long end) throws IOException {
    do {
      channel.write(chunk.clear());
    } while (System.nanoTime() - end < 0);
    channel.shutdownOutput();
    channel.socket().setSoTimeout(0);
    return new DataInputStream(channel.socket().getInputStream()).readLong();
  }

  /** Runs tasks at once. Those that stall are interrupted, which closes their channels. */
  private <T> List<T> together(List<Callable<T>> tasks) throws IOException {
    try (ExecutorService threads = Executors.newFixedThreadPool(tasks.size())) {
      List<T> results = new ArrayList<>();
      for (Future<T> task : threads.invokeAll(tasks, nanos + STALL_NANOS, TimeUnit.NANOSECONDS)) {
        results.add(task.get());
      }
      return results;
    } catch (ExecutionException e) {
      throw new IOException("the connection broke: " + e.getCause(), e);
    } catch (CancellationException e) {
      throw new IOException("the connection stalled", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    }
  }

  /** Keeps to the first address at which the right server answers. */
  private SocketChannel connect(byte service) throws IOException {
    List<String> failures = new ArrayList<>();
    for (String address : List.copyOf(addresses)) {
      SocketChannel channel = SocketChannel.open();
      try {
        greet(channel.socket(), address, service);
        addresses.retainAll(List.of(address));
        return channel;
      } catch (IOException e) {
        channel.close();
        failures.add(address + " (" + e.getMessage() + ")");
      }
    }
    throw new IOException(
        "cannot connect to port " + server.port() + " of " + String.join(" or ", failures));
  }

  private void greet(Socket socket, String address, byte service) throws IOException {
    socket.connect(new InetSocketAddress(address, server.port()), LinkServer.GREETING_MILLIS);
    socket.setTcpNoDelay(service == LinkServer.ECHO);
    socket.setSoTimeout(LinkServer.GREETING_MILLIS);
    socket.getOutputStream().write((server.token() + (char) service).getBytes(US_ASCII));
    if (socket.getInputStream().read() != service) {
      throw new IOException("another program answered");
    }
  }
}
