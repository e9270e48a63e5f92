package jmpi.internal.runtime;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.bootstrap.Jobs;
import jmpi.internal.bootstrap.Participant;
import jmpi.internal.bootstrap.ProcessManager;
import jmpi.internal.control.SpawnOrder;
import jmpi.internal.deadlock.WatchedJob.Stage;
import org.jspecify.annotations.Nullable;

/** One rank's view of an {@link InProcessJob}. */
final class InProcessRank implements Job, ProcessManager {
  final InProcessJob job;
  final InProcessJob.World world;
  final int host;
  private final int rank;

  /** What the rank is to be told once it has started. */
  private final List<Consumer<Participant>> untold = new ArrayList<>();

  private @Nullable Participant participant;
  private volatile boolean closed;
  private volatile boolean gone;
  private volatile boolean killed;
  private final Object fate = new Object();

  InProcessRank(InProcessJob job, InProcessJob.World world, int rank, int host) {
    this.job = job;
    this.world = world;
    this.rank = rank;
    this.host = host;
  }

  synchronized void tell(Consumer<Participant> news) {
    if (participant != null) {
      news.accept(participant);
    } else {
      untold.add(news);
    }
  }

  synchronized void forgetParticipant() {
    participant = null;
  }

  /** Returns whether the rank was still there. */
  boolean markGone(boolean byForce) {
    synchronized (fate) {
      if (gone) {
        return false;
      }
      killed = byForce;
      gone = true;
      return true;
    }
  }

  boolean isGone() {
    return gone;
  }

  Stage stage() {
    return gone ? Stage.EXITED : closed ? Stage.CLOSED : Stage.OPEN;
  }

  /** A rank that has yet to start drops the question. */
  synchronized void ask(String topic, byte[] question) {
    if (participant != null) {
      participant.asked(topic, question);
    }
  }

  @Override
  public void report(String topic, byte[] data) {
    job.watch.answered(rank, topic, data);
  }

  @Override
  public boolean isBystander(Thread thread, StackTraceElement[] stack) {
    return job.isBystander(this, thread, stack);
  }

  boolean wasKilled() {
    return killed;
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int firstRank() {
    return world.first;
  }

  @Override
  public int size() {
    return world.addresses.length;
  }

  @Override
  public String id() {
    return job.id;
  }

  @Override
  public byte[] secret() {
    return job.secret.clone();
  }

  @Override
  public int hostOf(int peer) {
    return job.rank(peer).host;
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
    return type.cast(job.shared.computeIfAbsent(type, _ -> maker.get()));
  }

  @Override
  public Optional<String> setting(String name) {
    return Optional.ofNullable(job.settings.getOrDefault(name, Jobs.ownSetting(name)));
  }

  @Override
  public List<byte[]> exchange(byte[] address) {
    world.addresses[rank - world.first] = address;
    meet();
    List<byte[]> all = List.of(world.addresses);
    meet();
    return all;
  }

  @Override
  public void notice(String text) {
    if (job.notices.add(text)) {
      System.err.println("jmpi: " + text);
    }
  }

  @Override
  public void abort(int status, String reason) {
    String message = "rank " + rank + " aborted the job with status " + status + ": " + reason;
    if (job.ownsProcess) {
      System.err.println("jmpi: " + message);
      System.out.flush();
      Runtime.getRuntime().halt(status);
    }
    job.fail(message);
  }

  @Override
  public synchronized void started(Participant running) {
    participant = running;
    for (Consumer<Participant> news : untold) {
      news.accept(running);
    }
    untold.clear();
  }

  @Override
  public void closed() {
    closed = true;
    if (job.ownsProcess) {
      job.release();
    }
  }

  @Override
  public Optional<ProcessManager> processManager() {
    return Optional.of(this);
  }

  @Override
  public int spawn(List<SpawnOrder> orders) {
    return job.spawn(rank, orders);
  }

  @Override
  public OptionalInt parent() {
    return world.parent;
  }

  @Override
  public void post(int peer, byte[] letter) {
    if (!gone) {
      job.rank(peer).tell(other -> other.posted(rank, letter));
    }
  }

  @Override
  public boolean publish(String name, String value) {
    return job.names.putIfAbsent(name, value) == null;
  }

  @Override
  public boolean unpublish(String name) {
    return job.names.remove(name) != null;
  }

  @Override
  public Optional<String> lookUp(String name) {
    return Optional.ofNullable(job.names.get(name));
  }

  @Override
  public void expel(int peer, String reason) {
    if (gone || job.rank(peer).gone) {
      return;
    }
    if (setting("survive").orElse("").equals("true")) {
      job.kill(peer, reason);
    } else {
      job.fail("rank " + peer + " was cut off from rank " + rank + ": " + reason);
    }
  }

  private void meet() {
    if (world.exchanges.arriveAndAwaitAdvance() < 0) {
      throw new MpiException(Kind.ABORTED, "rank " + rank + ": " + job.failure().orElse(""));
    }
  }
}
