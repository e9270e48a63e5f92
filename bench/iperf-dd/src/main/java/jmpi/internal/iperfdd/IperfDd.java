package jmpi.internal.iperfdd;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.internal.text.CommandException;

/**
 * Measures each host's disk and the links between hosts, for {@code jmpibench probe}. Hosts take
 * turns, since they may share a file server or a switch. Rank 0 prints tab-separated lines.
 */
final class IperfDd {
  private final Communicator world;
  private final Options options;

  private IperfDd(Communicator world, Options options) {
    this.world = world;
    this.options = options;
  }

  static void main(String[] args) throws IOException {
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      try {
        new IperfDd(world, Options.parse(args)).run();
      } catch (CommandException e) {
        world.abort(e.status(), "iperf-dd: " + e.getMessage());
      }
    }
  }

  private void run() throws IOException {
    if (options.survey()) {
      for (int host = 0; host < world.size(); host++) {
        print(from(host, HostFacts::line));
      }
      return;
    }
    if (options.megabytes() > 0) {
      probeDisks();
    }
    if (options.seconds() > 0 && options.messages().isEmpty()) {
      probeLinks();
    } else if (options.seconds() > 0) {
      probeMessages();
    }
  }

  private void probeDisks() {
    DiskProbe disk = new DiskProbe(options.folder(), options.megabytes());
    for (int repetition = 0; repetition < options.repetitions(); repetition++) {
      for (int host = 0; host < hosts(); host++) {
        measure(host, Reading.NO_PEER, disk::measure);
      }
    }
  }

  private void probeLinks() throws IOException {
    boolean alone = world.size() == 1;
    try (LinkServer server = new LinkServer(alone)) {
      String mine =
          server.endpoint(world.hostName(world.rank()), options.networkInterface()).encode();
      Endpoint[] endpoints = new Endpoint[options.allPairs() ? world.size() : 1];
      for (int host = 0; host < endpoints.length; host++) {
        endpoints[host] = Endpoint.decode(from(host, () -> mine));
      }
      for (int repetition = 0; repetition < options.repetitions(); repetition++) {
        for (int to = 0; to < endpoints.length; to++) {
          LinkProbe link = new LinkProbe(endpoints[to], options.streams(), options.seconds());
          for (int host = 0; host < world.size(); host++) {
            if (host != to || alone) {
              measure(host, to, link::measure);
            }
          }
        }
      }
    }
  }

  /** A host that is alone has a second rank, which stands for its other end. */
  private void probeMessages() {
    MessageProbe probe = new MessageProbe(world, options.messages(), options.seconds());
    for (int repetition = 0; repetition < options.repetitions(); repetition++) {
      for (int to = 0; to < (options.allPairs() ? hosts() : 1); to++) {
        for (int from = 0; from < world.size(); from++) {
          if (from != to) {
            probePair(probe, from, to);
          }
        }
      }
    }
  }

  private void probePair(MessageProbe probe, int from, int to) {
    world.barrier();
    List<Reading> readings = world.rank() == from ? probe.measure(to) : List.of();
    if (world.rank() == to) {
      probe.serve(from);
    }
    print(from(from, () -> lines(readings, from % hosts(), to)));
  }

  private int hosts() {
    return Math.min(options.hosts(), world.size());
  }

  private static String lines(List<Reading> readings, int host, int peer) {
    return String.join("\n", readings.stream().map(reading -> reading.line(host, peer)).toList());
  }

  private void measure(int host, int peer, Supplier<List<Reading>> probe) {
    print(from(host, () -> lines(probe.get(), host, peer)));
  }

  /** Has one rank work out a text once all are ready, and gives it to all. */
  private String from(int rank, Supplier<String> work) {
    world.barrier();
    byte[] mine = rank == world.rank() ? work.get().getBytes(UTF_8) : new byte[0];
    byte[] text = Arrays.copyOf(mine, world.broadcast(mine.length, rank));
    world.broadcast(Data.of(text), rank);
    return new String(text, UTF_8);
  }

  private void print(String lines) {
    if (world.rank() == 0) {
      System.out.println(lines);
    }
  }
}
