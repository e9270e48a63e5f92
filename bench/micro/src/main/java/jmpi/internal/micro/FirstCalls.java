package jmpi.internal.micro;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Op;
import jmpi.Window;

/** What the first calls of a process cost, before the JIT has done its work. Two ranks run it. */
final class FirstCalls {
  static final List<String> SUBJECTS =
      List.of(
          "ring",
          "pingpong",
          "barrier",
          "broadcast",
          "reduce",
          "allreduce",
          "gather",
          "allgather",
          "alltoall");

  private static final int[] CALLS = {1_000, 10_000, 100_000};

  /** Lets the compilers finish with the window's set-up, which is no part of a bare ring. */
  private static final long SETTLING_NANOS = 200_000_000;

  private final Communicator world;
  private final boolean leads;
  private final Data one = Data.of(new double[1]);
  private final Data other = Data.of(new double[1]);
  private final Data two = Data.of(new double[2]);
  private final Data twoOthers = Data.of(new double[2]);
  private int root;

  FirstCalls(Communicator world) {
    this.world = world;
    this.leads = world.rank() == 0;
  }

  /** Prints "SUBJECT_CALLS microseconds": the mean over so many calls or round trips. */
  void print(String subject) {
    if (!subject.equals("ring")) {
      Runnable step = step(subject);
      world.barrier();
      time(subject, step);
      return;
    }
    try (Window window = Window.allocateShared(world, BareRing.BYTES, 1)) {
      BareRing ring = new BareRing(window.memory(), window.sharedMemory(1 - world.rank()), leads);
      ring.run();
      LockSupport.parkNanos(SETTLING_NANOS);
      ring.run();
      time(subject, ring);
    }
  }

  /** The root moves on at each call, since a fixed one would run ahead of the other rank. */
  private Runnable step(String subject) {
    return switch (subject) {
      case "pingpong" -> this::roundTrip;
      case "barrier" -> world::barrier;
      case "broadcast" -> () -> world.broadcast(one, root ^= 1);
      case "reduce" -> () -> world.reduce(one, other, Op.SUM, root ^= 1);
      case "allreduce" -> () -> world.allReduce(one, other, Op.SUM);
      case "gather" -> () -> world.gather(one, two, root ^= 1);
      case "allgather" -> () -> world.allGather(one, two);
      case "alltoall" -> () -> world.allToAll(two, twoOthers);
      default -> throw new IllegalArgumentException(subject);
    };
  }

  private void roundTrip() {
    if (leads) {
      world.send(one, 1, 0);
      world.receive(one, 1, 0);
    } else {
      world.receive(one, 0, 0);
      world.send(one, 0, 0);
    }
  }

  private void time(String subject, Runnable step) {
    long[] nanos = new long[CALLS.length];
    long start = System.nanoTime();
    for (int part = 0, calls = 0; part < CALLS.length; part++) {
      for (; calls < CALLS[part]; calls++) {
        step.run();
      }
      nanos[part] = System.nanoTime() - start;
    }
    for (int part = 0; leads && part < CALLS.length; part++) {
      System.out.printf(
          Locale.ROOT, "%s_%d %.4f%n", subject, CALLS[part], nanos[part] / 1e3 / CALLS[part]);
    }
  }
}
