package mpjbuf;

/** A wrong use of a buffer. */
public class BufferException extends Exception {
  private static final long serialVersionUID = 1L;

  /** An error without a message. */
  public BufferException() {}

  /** An error with a message. */
  public BufferException(String message) {
    super(message);
  }

  /** An error with a message and its cause. */
  public BufferException(String message, Throwable cause) {
    super(message, cause);
  }
}
