package mpjbuf;

/** A call that comes too early or too late for a buffer. */
public class WrongStateException extends BufferException {
  private static final long serialVersionUID = 1L;

  /** An error with a message. */
  public WrongStateException(String message) {
    super(message);
  }
}
