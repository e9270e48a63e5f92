package jmpi.launcher.spi;

/** A way of starting agents on other hosts: SSH, a command of the user's, or a scheduler's. */
public interface AgentStarter extends AutoCloseable {
  /**
   * Starts the agent of one host. Called for all hosts at once, each on a daemon thread of its own,
   * which is interrupted if the job ends first.
   *
   * @throws LaunchException with host, cause and fix
   */
  StartedAgent start(Host host, AgentCommand command) throws InterruptedException;

  /** Drops every connection, without waiting for a host that does not answer. */
  @Override
  void close();
}
