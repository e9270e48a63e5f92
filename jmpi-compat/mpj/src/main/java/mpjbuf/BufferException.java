package mpjbuf;

/** Never thrown here; programs written for MPJ Express catch it. */
public class BufferException extends Exception {
  private static final long serialVersionUID = 1L;

  /** An error without a message. */
  public BufferException() {}

  /** An error with a message. */
  public BufferException(String message) {
    super(message);
  }
}
