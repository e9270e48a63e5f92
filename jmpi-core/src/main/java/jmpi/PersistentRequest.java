package jmpi;

/** An operation that is set up once, inactive at first, and started any number of times. */
public interface PersistentRequest extends Request {
  /** Starts the operation on the data as it is now. The previous run must have been awaited. */
  void start();

  /** Starts each request, in order. */
  static void startAll(PersistentRequest... requests) {
    for (PersistentRequest request : requests) {
      request.start();
    }
  }
}
