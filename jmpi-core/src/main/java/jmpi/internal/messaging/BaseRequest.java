package jmpi.internal.messaging;

import jmpi.Request;

/** Every implementation of {@link Request}. */
public abstract non-sealed class BaseRequest implements Request {
  /** The current run, with no decorator around it. */
  public abstract OperationRequest run();

  /** What waits for several requests, of which this is the first. */
  public Requests several() {
    return Requests.PLAIN;
  }
}
