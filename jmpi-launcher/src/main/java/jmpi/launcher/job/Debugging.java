package jmpi.launcher.job;

import jmpi.internal.control.FromAgent;
import jmpi.internal.control.ToAgent;
import jmpi.launcher.spi.Host;

/** Tells the user how to attach a debugger, and holds the job's limits while one is attached. */
final class Debugging {
  private final Agents agents;
  private final TimeLimit limit;
  private int debuggedHost = -1;

  Debugging(Agents agents, TimeLimit limit) {
    this.agents = agents;
    this.limit = limit;
  }

  void awaited(int host, FromAgent.DebuggerAwaited awaited) {
    agents.terminal().say(invitation(awaited.rank(), agents.host(host), awaited.port()));
  }

  void changed(int host, FromAgent.Debugger debugger) {
    debuggedHost = host;
    hold(debugger.attached());
    if (debugger.attached()) {
      String effect = "until it leaves, no time limit, silent host or deadlock ends the job";
      agents.terminal().say("a debugger is attached to rank " + debugger.rank() + "; " + effect);
    }
  }

  /** The agent of a host that is lost cannot say that its debugger has gone. */
  void lose(int host) {
    if (host == debuggedHost) {
      hold(false);
    }
  }

  void hold(boolean attached) {
    if (attached != agents.isDebugging()) {
      agents.setDebugging(attached);
      limit.hold(attached);
      agents.broadcast(new ToAgent.Debugging(attached));
    }
  }

  private static String invitation(int rank, Host host, int port) {
    String address = "127.0.0.1:" + port;
    String start = "rank " + rank + " on " + host.name() + " waits for a debugger at " + address;
    String attach = "attach your IDE there (remote JVM debugging), or run: jdb -attach " + address;
    if (host.local()) {
      return start + "\n  " + attach;
    }
    String login =
        (host.port() == 0 ? "" : "-p " + host.port() + " ")
            + (host.user() == null ? "" : host.user() + "@")
            + host.name();
    String forward = "ssh -N -L " + port + ":" + address + " " + login;
    return start + "\n  bring that port to your machine: " + forward + "\n  then " + attach;
  }
}
