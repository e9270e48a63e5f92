package jmpi.tests.diagnosis;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Malleable;
import jmpi.Mpi;
import jmpi.MpiException;
import jmpi.Op;
import jmpi.ParallelFile;
import jmpi.Port;
import jmpi.Request;
import jmpi.Window;

/** Programs that hang, and some that only look as if they did. */
public final class Hangs {
  private static final Data ONE = Data.of(new int[1]);
  private static final Data LARGE = Data.of(new int[1 << 20]);

  private Hangs() {}

  public static void main(String[] arguments) throws Exception {
    try (Mpi mpi = Mpi.init()) { // opened
      run(arguments, mpi);
    } catch (IllegalStateException e) { // closed
      System.out.println("caught " + e.getMessage());
    }
  }

  private static void run(String[] arguments, Mpi mpi) throws Exception {
    Communicator world = mpi.world();
    int rank = world.rank();
    switch (arguments[0]) {
      case "ring" -> world.send(LARGE, (rank + 1) % world.size(), 3); // ring
      case "tags" -> wrongTag(world);
      case "caught" -> {
        if (rank == 1) {
          throw new IllegalStateException("a mistake");
        }
        world.allReduce(1, Op.SUM); // sum
      }
      case "services" -> services(world, Path.of(arguments[1]));
      case "helpers" -> helpers(world);
      case "scheduled" -> scheduled(world);
      case "some" -> someRanks(world);
      case "checkpoints" -> {
        try (Malleable job = Malleable.of(world, "hangs");
            Port _ = mpi.openPort()) {
          job.safePoint();
          job.world().receive(ONE, 1 - rank, 0); // after the safe point
        }
      }
      case "forgotten" -> {
        if (rank == 1) {
          Executors.newFixedThreadPool(1, Thread.ofPlatform().name("forgotten").factory())
              .execute(() -> {});
        }
      }
      case "latch" -> {
        if (rank == 1) {
          new CountDownLatch(1).await(); // latch
        }
        world.barrier();
      }
      case "lingers" -> Thread.ofPlatform().name("reader").start(Hangs::awaitInput);
      case "fails slowly" -> {
        if (rank == 1) {
          mpi.close();
          Thread.sleep(1000);
          System.exit(3);
        }
        world.barrier();
      }
      case "unnoticed" ->
          Thread.ofPlatform().start(() -> world.send(ONE, rank == 1 ? 7 : 0, 0)).join();
      case "slow" -> {
        System.out.println("rank " + rank + " is " + ProcessHandle.current().pid());
        if (rank == 0) {
          awaitInput();
          world.send(ONE, 1, 0);
        }
        world.receive(ONE, 1 - rank, 0); // second
      }
      default -> throw new IllegalArgumentException(arguments[0]);
    }
  }

  private static void wrongTag(Communicator world) throws InterruptedException {
    // One that has ended is no reason to doubt the deadlock.
    Thread.startVirtualThread(() -> LockSupport.parkNanos(1_000_000)).join();
    Communicator reversed = world.split(0, -world.rank());
    reversed.labels().setName("reversed");
    if (world.rank() == 0) {
      world.send(ONE, 1, 7);
      reversed.receive(ONE, 0, 1); // answer
    } else {
      Request.awaitAny(world.startReceive(ONE, 0, 8)); // question
    }
  }

  /** Ranks 1 and 2 wait for each other, rank 3 for rank 0, and rank 0 for its input. */
  private static void someRanks(Communicator world) {
    Communicator copy = world.duplicate();
    switch (world.rank()) {
      case 1, 2 -> {
        try {
          copy.receive(ONE, 3 - world.rank(), 0); // cycle
        } catch (MpiException e) {
          System.out.println(e.kind());
        }
      }
      case 3 -> world.receive(ONE, 0, 0);
      default -> {
        awaitInput();
        copy.revoke();
        world.send(ONE, 3, 0);
      }
    }
    world.barrier();
  }

  private static void services(Communicator world, Path path) {
    Window window = Window.allocate(world, 8, 1);
    ParallelFile file =
        ParallelFile.open(world, path, ParallelFile.Mode.WRITE, ParallelFile.Mode.CREATE);
    if (world.rank() == 0) {
      window.lock(Window.Lock.EXCLUSIVE, 0);
    }
    world.barrier();
    switch (world.rank()) {
      case 0 -> file.writeAll(ONE); // write
      case 1 -> window.lock(Window.Lock.SHARED, 0); // lock
      case 2 -> window.fence(); // fence
      default -> world.nonblocking().barrier().await(); // barrier
    }
  }

  /** Twice both ranks wait, until another thread sends: first a timer's, then a virtual one. */
  private static void helpers(Communicator world) {
    Timer timer = world.rank() == 0 ? new Timer("timer", true) : null;
    if (timer == null) {
      world.receive(ONE, 0, 0);
      world.send(ONE, 0, 0);
      world.receive(ONE, 0, 1);
      world.send(ONE, 0, 1);
      return;
    }
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            awaitInput();
            world.send(ONE, 1, 0);
          }
        },
        0);
    world.receive(ONE, 1, 0); // for the timer
    timer.cancel();
    Thread.ofVirtual()
        .name("helper")
        .start(
            () -> {
              awaitInput();
              world.send(ONE, 1, 1);
            });
    world.receive(ONE, 1, 1); // for the helper
  }

  /** Twice the only thread that will yet send is idle, and has none of the program on its stack. */
  private static void scheduled(Communicator world) {
    if (world.rank() == 1) {
      // The JDK's one thread for delays takes after the rank that needs it first.
      world.receive(ONE, 0, 0);
      CompletableFuture.delayedExecutor(0, TimeUnit.SECONDS, Runnable::run).execute(() -> {});
      world.send(ONE, 0, 0);
      return;
    }
    try (var timer =
        Executors.newScheduledThreadPool(1, Thread.ofPlatform().name("jmpi-timer").factory())) {
      var _ = timer.schedule(() -> world.send(ONE, 1, 0), 1, TimeUnit.SECONDS);
      world.receive(ONE, 1, 0);
    }
    CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Runnable::run)
        .execute(() -> world.send(ONE, 0, 1));
    world.receive(ONE, 0, 1);
  }

  private static void awaitInput() {
    try {
      var _ = System.in.read(); // input
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
