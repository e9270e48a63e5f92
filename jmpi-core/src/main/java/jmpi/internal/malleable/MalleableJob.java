package jmpi.internal.malleable;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import jmpi.Codec;
import jmpi.Communicator;
import jmpi.DistributedArray;
import jmpi.Distribution;
import jmpi.Malleable;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Redistribution;
import jmpi.Replicated;
import jmpi.SizeRules;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.bootstrap.ResizeControl;
import jmpi.internal.closing.Unclosed;
import jmpi.internal.closing.Unwinding;
import jmpi.internal.comm.Regroup;
import jmpi.internal.state.Registry;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link Malleable}: it takes registrations, and keeps calls in order.
 */
public final class MalleableJob implements Malleable {
  /** The ranks of this JVM that have made one. A newcomer would wait for ever to join a second. */
  private static final class Users {
    final Set<Integer> ranks = ConcurrentHashMap.newKeySet();
  }

  private final Communicator firstWorld;
  private final Job job;
  private final Rules rules;
  private final Registry state;
  private final Progress progress = new Progress();
  private final PendingRequests pending = new PendingRequests();
  private @Nullable Path folder;
  private Duration interval = Checkpoints.USUAL_INTERVAL;
  private @Nullable String input;
  private @Nullable SafePoints safePoints;

  /** Whether there were safe points, and no exception has ended them. */
  private boolean goesWell;

  private boolean saves;

  /** Why there can be no more safe points. */
  private @Nullable String ending;

  public MalleableJob(Communicator world, String computation, SizeRules rules) {
    this.firstWorld = world;
    this.job = Regroup.job(world);
    this.rules = (Rules) rules;
    this.state = new Registry(Objects.requireNonNull(computation));
    if (!job.sharedInJvm(Users.class, Users::new).ranks.add(job.rank())) {
      throw error(Kind.STATE, "a job is made malleable once; register all its state with that one");
    }
    if (world.size() != job.size()) {
      throw error(
          Kind.ARGUMENT,
          "a malleable job needs all " + job.size() + " ranks of the world, not " + world.size());
    }
  }

  public static boolean isNewcomer(Communicator world) {
    return ThreadResizeControl.of(Regroup.job(world)).isNewcomer();
  }

  @Override
  public <A> DistributedArray<A> array(String name, Class<A> type, Distribution... dimensions) {
    requireUnstarted("register " + name);
    return state.array(name, type, null, dimensions);
  }

  @Override
  public <A> DistributedArray<A> array(
      String name, Class<A> type, IntFunction<int[]> grid, Distribution... dimensions) {
    requireUnstarted("register " + name);
    return state.array(name, type, grid, dimensions);
  }

  @Override
  public <T> Replicated<T> replicated(String name, Codec<T> codec, T initial) {
    requireUnstarted("register " + name);
    return state.replicated(name, codec, initial);
  }

  @Override
  public <T> void register(String name, Codec<T> codec, Redistribution<T> own) {
    requireUnstarted("register " + name);
    state.parcels(name, codec, own);
  }

  @Override
  public void checkpointIn(Path folder, Duration interval) {
    requireUnstarted("choose a folder for checkpoints");
    if (interval.isNegative()) {
      throw error(Kind.ARGUMENT, "the time between checkpoints must not be negative: " + interval);
    }
    this.folder = Objects.requireNonNull(folder);
    this.interval = interval;
  }

  @Override
  public void dependsOnlyOn(String input) {
    requireUnstarted("name the input");
    this.input = Objects.requireNonNull(input);
  }

  @Override
  public Outcome safePoint() {
    if (ending != null) {
      throw error(Kind.CLOSED, "there can be no safe point, since " + ending);
    }
    // The state may be half restored after an exception, and must then never be saved.
    ending = "an earlier one failed";
    goesWell = false;
    Outcome outcome = safePoints != null ? safePoints.next() : first();
    ending = outcome == Outcome.LEAVE ? "this rank was told to leave" : null;
    goesWell = ending == null;
    return outcome;
  }

  private Outcome first() {
    Checkpoints checkpoints = Checkpoints.of(job, folder, interval, input, state, progress);
    SafePoints points = new SafePoints(firstWorld, rules, state, progress, pending, checkpoints);
    safePoints = points;
    if (checkpoints != null) {
      saves = true;
      Unclosed.of(job).addToCloseLast(new RunEnding(points, checkpoints));
    }
    return points.first();
  }

  @Override
  public void requestSize(int ranks) {
    pending.size = Rules.positive("the size asked for", ranks);
  }

  @Override
  public void requestCheckpoint() {
    pending.checkpoint = true;
  }

  @Override
  public Communicator world() {
    return safePoints != null ? safePoints.world() : firstWorld;
  }

  @Override
  public int resizes() {
    return progress.resizes;
  }

  @Override
  public void close() {
    if (ending == null && safePoints != null) {
      job.resizeControl().ifPresent(ResizeControl::retire);
      goesWell = endsWell();
    }
    ending = "the job was closed";
  }

  /** Asked in a close. It matters only to a job with checkpoints. */
  private boolean endsWell() {
    return goesWell && saves && !Unwinding.isUnderWayInAnyCaller();
  }

  private void requireUnstarted(String action) {
    if (safePoints != null) {
      throw error(Kind.STATE, "cannot " + action + " after the first safe point");
    }
  }

  private MpiException error(Kind kind, String message) {
    return new MpiException(kind, "rank " + world().rank() + ": " + message);
  }

  /** Only as the library closes has the run finished: until then it may be writing its results. */
  private final class RunEnding implements Unclosed.Handle {
    private final SafePoints points;
    private final Checkpoints checkpoints;

    RunEnding(SafePoints points, Checkpoints checkpoints) {
      this.points = points;
      this.checkpoints = checkpoints;
    }

    @Override
    public void closeAlone() {
      close();
      checkpoints.close(points.ranks().haveAllEndedWell(endsWell()));
    }

    @Override
    public void closeAfterFailure() {
      goesWell = false;
      closeAlone();
    }
  }
}
