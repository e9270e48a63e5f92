package jmpi;

import java.nio.file.Path;
import java.time.Duration;
import java.util.function.IntFunction;
import jmpi.internal.malleable.MalleableJob;

/**
 * A job that can change its number of ranks, and save its state, while it runs. Every rank
 * registers the same state, and then calls {@link #safePoint} at the top of its loop.
 *
 * {@snippet :
 * Malleable job = Malleable.of(mpi.world(), "heat");
 * DistributedArray<double[]> rod =
 *     job.array("rod", double[].class, Distribution.block(1000).withHalo(1));
 * Replicated<Integer> step = job.replicated("step", Codec.of(Integer.class), 0);
 * for (; step.get() < 500; step.set(step.get() + 1)) {
 *   switch (job.safePoint()) {
 *     case FRESH -> fill(rod);
 *     case LEAVE -> { return; }
 *     default -> {}
 *   }
 *   rod.exchangeHalos();
 *   relax(rod.local());
 * }
 * }
 *
 * <p>A rank that joins later, or a job that resumes from a checkpoint, runs {@code main} from its
 * start and gets the state in its first call of {@link #safePoint}. What is not registered it must
 * work out again. One thread at a time may use this object and the state that it gives out.
 */
public sealed interface Malleable extends AutoCloseable permits MalleableJob {
  /** What a safe point did. All ranks that go on get the same answer. */
  enum Outcome {
    /** The job's first safe point: the arrays hold zeros, and the program is to fill its state. */
    FRESH,
    /** The job's first safe point: the state is that of a checkpoint. */
    RESTORED,
    /** The job has other ranks now. {@link #world} and the local arrays are new. */
    RESIZED,
    /** Everything is as it was. */
    UNCHANGED,
    /** The job goes on without this rank, which is to return from {@code main}. */
    LEAVE
  }

  /** As {@link #of(Communicator, String, SizeRules)}, for a program that runs at any size. */
  static Malleable of(Communicator world, String computation) {
    return of(world, computation, SizeRules.any());
  }

  /**
   * Makes the job malleable. Every rank calls it once.
   *
   * @param world all ranks, as {@link Mpi#world} gives them
   * @param computation a checkpoint that was saved under another name is refused, as is one of
   *     other arguments; so it should name any further input that the state depends on, such as a
   *     file's content
   */
  static Malleable of(Communicator world, String computation, SizeRules rules) {
    return new MalleableJob(world, computation, rules);
  }

  /**
   * Whether this rank was started to join a running job. Until its first safe point such a rank's
   * world is only those started with it, and it should skip what a job does once, like a banner.
   */
  static boolean isNewcomer(Communicator world) {
    return MalleableJob.isNewcomer(world);
  }

  /**
   * Registers an array, cut among a grid of ranks that is as square as can be.
   *
   * @param type how a rank holds its part: a primitive array such as {@code double[].class}, in
   *     which the last index varies fastest, or one that is nested as deep as there are dimensions
   */
  <A> DistributedArray<A> array(String name, Class<A> type, Distribution... dimensions);

  /**
   * Registers an array, cut among a grid of the program's choice.
   *
   * @param grid from a number of ranks, the parts along each dimension. Ranks fill the grid with
   *     the last dimension varying fastest, and those beyond it hold nothing.
   */
  <A> DistributedArray<A> array(
      String name, Class<A> type, IntFunction<int[]> grid, Distribution... dimensions);

  /** Registers a value that is the same on all ranks. Rank 0's is the one saved and handed on. */
  <T> Replicated<T> replicated(String name, Codec<T> codec, T initial);

  /** Registers state that the program deals out itself. */
  <T> void register(String name, Codec<T> codec, Redistribution<T> state);

  /**
   * Keeps a checkpoint in a folder of rank 0's host, renews it this often, and resumes from it
   * unless its run has finished. Call it before the first safe point. What the user tells {@code
   * jmpirun} takes precedence.
   */
  void checkpointIn(Path folder, Duration interval);

  /**
   * Names all that the state depends on, beyond the name of the computation and the state's shape.
   * A checkpoint then records this in place of the program's arguments, so that it also serves a
   * run with other options for output or threads. Call it before the first safe point.
   */
  void dependsOnlyOn(String input);

  /**
   * Collective: lets the job resize or save, with no message or request of the program under way.
   * With nothing to do it is an all-reduce of one number. If the job was told to stop, it saves and
   * does not return. A resize or a periodic save that fails leaves all as it was.
   *
   * @throws MpiException from the first call, if the checkpoint is damaged or is of another program
   *     or other arguments, another job has the folder, or the ranks have not registered the same
   *     state; from one that would save or resize, if a message on {@link #world} has not been
   *     received
   */
  Outcome safePoint();

  /**
   * Asks for a size at the next safe point that the rules allow, which waits for any new ranks to
   * start. One rank's call is enough; of several requests the largest counts.
   */
  void requestSize(int ranks);

  /** Asks for a checkpoint at the next safe point. One rank's call is enough. */
  void requestCheckpoint();

  /** All ranks, as of the last safe point. A resize closes the one before, even the first. */
  Communicator world();

  /** How often the job has been resized, also before the checkpoint that it resumed from. */
  int resizes();

  /**
   * Says that no more safe points will come, so the job keeps its size and SIGTERM ends it at once.
   * The world, the state and the checkpoint stay. Never waits for a peer.
   */
  @Override
  void close();
}
