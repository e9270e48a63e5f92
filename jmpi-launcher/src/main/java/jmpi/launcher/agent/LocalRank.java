package jmpi.launcher.agent;

import jmpi.launcher.protocol.Outbox;

/** What an agent knows of one of its ranks. */
final class LocalRank {
  final int number;

  /** The first rank of its world. */
  final int world;

  final Outbox outbox = new Outbox();

  /** Whether its control channel is open. */
  boolean connected;

  boolean joined;
  boolean closed;

  /** Whether it is ending of its own accord, without having closed. */
  boolean left;

  /** Whether it is on its way out, and so no longer counts among those that share the host. */
  boolean released;

  boolean exitReported;

  /** Reports the exit of its process, once the control channel has been read to its end. */
  Runnable afterChannelEnds = () -> {};

  LocalRank(int number, int world) {
    this.number = number;
    this.world = world;
  }
}
