package jmpi.launcher.agent;

import jmpi.internal.bootstrap.Frame;

/** An agent's way to jmpirun. Any thread may call it. */
public interface Upstream {
  /** Sends a frame, and never waits. */
  void send(Frame frame);

  /** Sends a rank's output, and waits while its reader is behind. */
  void sendOutput(Frame frame) throws InterruptedException;
}
