package jmpi.launcher.job;

import jmpi.internal.bootstrap.Frame;

/** Something that happened at one host. */
sealed interface AgentEvent {
  int host();

  /** The agent is running. */
  record Up(int host) implements AgentEvent {}

  record Received(int host, Frame frame) implements AgentEvent {}

  /** Work for the job's thread, from another. */
  record Task(Runnable work) implements AgentEvent {
    @Override
    public int host() {
      return -1;
    }
  }

  /** jmpirun has been told to end. Unlike a task, this also reaches a job that has failed. */
  record Ending(int graceMillis) implements AgentEvent {
    @Override
    public int host() {
      return -1;
    }
  }

  /** The agent could not be started, or is gone. The message names the host. */
  record Lost(int host, int status, String message) implements AgentEvent {}
}
