package jmpi;

import jmpi.internal.transport.tcp.OpenPort;

/** Where other ranks, also of other jobs, can {@linkplain Communicator#connect connect}. */
public sealed interface Port extends AutoCloseable permits OpenPort {
  /**
   * One word to pass to whoever is to connect. Anyone who has it can, so treat it as a password.
   */
  String name();

  /**
   * {@code MPI_Close_port}: fails the calls that wait at the port. Connections already made go on.
   */
  @Override
  void close();
}
