package jmpi.launcher.job;

import java.util.List;
import jmpi.internal.control.Program;
import jmpi.internal.control.SpawnOrder;
import jmpi.launcher.hosts.HostPool;
import jmpi.launcher.spi.AgentCommand;

/** What a running job can draw on for more ranks. Its methods may block, on any thread. */
public interface Resources {
  HostPool hosts();

  /** What the order's words mean to a rank of that program. */
  Program program(SpawnOrder order, Program parent);

  /** How to start an agent that can run these programs. */
  AgentCommand command(List<Program> programs);
}
