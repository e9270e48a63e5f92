package mpjbuf;

/** Never thrown, since buffers grow; programs catch it. */
public class BufferOverflowException extends BufferException {
  private static final long serialVersionUID = 1L;

  /** An error with a message. */
  public BufferOverflowException(String message) {
    super(message);
  }
}
