package jmpi.internal.runtime;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.function.Supplier;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.bootstrap.Jobs;
import jmpi.internal.bootstrap.Participant;
import org.jspecify.annotations.Nullable;

/** A job whose ranks are all threads of this JVM, with no launcher. */
final class InProcessJob {
  private final int[] hosts;
  private final Map<String, String> settings;
  private final boolean ownsProcess;
  private final String id;
  private final byte[] secret = new byte[32];
  private final byte[][] cards;
  private final Phaser exchanges;
  private final Map<Class<?>, Object> shared = new ConcurrentHashMap<>();
  private final Set<String> notices = ConcurrentHashMap.newKeySet();
  private final List<Participant> participants = new ArrayList<>();
  private @Nullable String failure;

  /**
   * Makes a job.
   *
   * @param hosts the host that each rank is to count as being on
   * @param ownsProcess whether an abort ends the JVM, and closing ends the job
   */
  InProcessJob(int[] hosts, Map<String, String> settings, boolean ownsProcess) {
    this.hosts = hosts;
    this.settings = settings;
    this.ownsProcess = ownsProcess;
    this.cards = new byte[hosts.length][];
    this.exchanges = new Phaser(hosts.length);
    SecureRandom random = new SecureRandom();
    random.nextBytes(secret);
    this.id = HexFormat.of().toHexDigits(random.nextLong());
  }

  /** The job of a program that no launcher started. */
  static Job alone() {
    return new InProcessJob(new int[1], Map.of(), true).rank(0);
  }

  Job rank(int rank) {
    return new Rank(rank);
  }

  /** Fails every rank's calls. Only the first reason counts. */
  void fail(String reason) {
    List<Participant> running;
    synchronized (this) {
      if (failure != null) {
        return;
      }
      failure = reason;
      running = List.copyOf(participants);
    }
    exchanges.forceTermination();
    running.forEach(participant -> participant.fail(reason));
  }

  synchronized Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  void release() {
    List<Participant> running;
    synchronized (this) {
      running = List.copyOf(participants);
    }
    running.forEach(Participant::release);
  }

  private final class Rank implements Job {
    private final int rank;

    Rank(int rank) {
      this.rank = rank;
    }

    @Override
    public int rank() {
      return rank;
    }

    @Override
    public int size() {
      return hosts.length;
    }

    @Override
    public String id() {
      return id;
    }

    @Override
    public byte[] secret() {
      return secret.clone();
    }

    @Override
    public int hostOf(int peer) {
      return hosts[peer];
    }

    @Override
    public String hostName(int peer) {
      try {
        return InetAddress.getLocalHost().getHostName();
      } catch (UnknownHostException e) {
        return "localhost";
      }
    }

    @Override
    public List<InetAddress> addressesOf(int peer) {
      return List.of(InetAddress.getLoopbackAddress());
    }

    @Override
    public boolean sharesJvmWith(int peer) {
      return true;
    }

    @Override
    public <T> T sharedInJvm(Class<T> type, Supplier<T> maker) {
      return type.cast(shared.computeIfAbsent(type, _ -> maker.get()));
    }

    @Override
    public Optional<String> setting(String name) {
      return Optional.ofNullable(settings.getOrDefault(name, Jobs.ownSetting(name)));
    }

    @Override
    public List<byte[]> exchange(byte[] card) {
      cards[rank] = card;
      meet();
      List<byte[]> all = List.of(cards);
      meet();
      return all;
    }

    @Override
    public void notice(String text) {
      if (notices.add(text)) {
        System.err.println("jmpi: " + text);
      }
    }

    @Override
    public void abort(int status, String reason) {
      String message = "rank " + rank + " aborted the job with status " + status + ": " + reason;
      if (ownsProcess) {
        System.err.println("jmpi: " + message);
        System.out.flush();
        Runtime.getRuntime().halt(status);
      }
      fail(message);
    }

    @Override
    public void started(Participant participant) {
      synchronized (InProcessJob.this) {
        participants.add(participant);
      }
      failure().ifPresent(participant::fail);
    }

    @Override
    public void closed() {
      if (ownsProcess) {
        release();
      }
    }

    private void meet() {
      if (exchanges.arriveAndAwaitAdvance() < 0) {
        throw new MpiException(Kind.ABORTED, "rank " + rank + ": " + failure().orElse(""));
      }
    }
  }
}
