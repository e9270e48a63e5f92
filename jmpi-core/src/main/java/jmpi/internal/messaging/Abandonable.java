package jmpi.internal.messaging;

/** An operation that MPI cannot cancel, but that this rank can stop taking part in. */
public interface Abandonable {
  /** Fails the operation once its matched transfers have ended. The caller owns the engine. */
  void abandon();
}
