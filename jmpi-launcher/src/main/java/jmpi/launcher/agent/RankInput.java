package jmpi.launcher.agent;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import jmpi.internal.control.FromAgent;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.Supervision;
import jmpi.launcher.protocol.Daemons;

/** Passes jmpirun's standard input to those ranks of a host that are to get it. */
final class RankInput {
  private final Upstream upstream;
  private final List<RankProcess> readers = new ArrayList<>();
  private boolean forAll;

  RankInput(Upstream upstream) {
    this.upstream = upstream;
  }

  /** Inside jmpirun, a sole reader reads the input itself, and so may read a terminal. */
  static void inheritIfSoleReader(JobPlan plan, RankLaunch launch) {
    if (launch.ranks().contains(plan.supervision().reader())) {
      launch.builder().redirectInput(Redirect.INHERIT);
    }
  }

  void started(JobPlan plan, RankProcess process) {
    int reader = plan.supervision().reader();
    forAll = reader == Supervision.ALL_RANKS;
    if (forAll ? plan.world().first() == 0 : process.ranks().contains(reader)) {
      readers.add(process);
    } else {
      Daemons.close(process.input());
    }
  }

  /** Takes the next bytes, or none at the end. A rank may not read, so each has its own thread. */
  void take(byte[] bytes) {
    AtomicInteger writing = new AtomicInteger(readers.size());
    boolean othersRead = forAll;
    for (RankProcess reader : readers) {
      Daemons.start(
          "jmpi-input",
          () -> {
            if (bytes.length == 0) {
              Daemons.close(reader.input());
            } else if ((write(reader, bytes) || othersRead) && writing.decrementAndGet() == 0) {
              upstream.send(new FromAgent.InputTaken());
            }
          });
    }
  }

  /** Says whether the rank still wants input. */
  private static boolean write(RankProcess reader, byte[] bytes) {
    try {
      reader.input().write(bytes);
      reader.input().flush();
      return true;
    } catch (IOException closed) {
      return false;
    }
  }
}
