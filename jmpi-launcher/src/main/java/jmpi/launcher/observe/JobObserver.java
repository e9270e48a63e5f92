package jmpi.launcher.observe;

import java.net.ProtocolException;

/** An observer's half in jmpirun. The thread that runs the job calls it, so it must not wait. */
public interface JobObserver {
  /** The topic under which ranks report to it. */
  String topic();

  /** Takes what a rank gave to {@code Job.report}. */
  void received(int rank, byte[] data) throws ProtocolException;

  /** Called many times a second while the job runs and has not failed. */
  default void tick() {}

  /** Called once, when all ranks have ended and their output has been printed. */
  default void finish() {}
}
