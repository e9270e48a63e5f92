package jmpi.launcher.agent;

import jmpi.launcher.protocol.Outbox;

/** What an agent knows of one of its ranks. */
final class LocalRank {
  final int number;
  final Outbox outbox = new Outbox();

  /** Whether its control channel is open. */
  boolean connected;

  boolean joined;
  boolean closed;

  /** Whether it is ending of its own accord, without having closed. */
  boolean left;

  boolean exitReported;

  /** Reports the exit of its process, once the control channel has been read to its end. */
  Runnable afterChannelEnds = () -> {};

  LocalRank(int number) {
    this.number = number;
  }
}
