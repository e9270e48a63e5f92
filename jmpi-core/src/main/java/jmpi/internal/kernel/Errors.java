package jmpi.internal.kernel;

/** Words the errors of a whole engine, for the layer that the kernel serves. */
public interface Errors {
  /** Something was thrown while a frame may have been half written or half delivered. */
  Failure ofCrash(Throwable thrown);

  /** Told by the progress thread of a crash that came while the program was elsewhere. */
  void crashedUnattended(Failure failure);

  /** What a call throws once the engine has stopped. */
  RuntimeException stopped(Failure failure);

  /** What a call throws if a program's callback makes it. */
  RuntimeException reentered();
}
