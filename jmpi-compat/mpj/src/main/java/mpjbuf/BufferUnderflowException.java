package mpjbuf;

/** A read past a buffer's last section. */
public class BufferUnderflowException extends BufferException {
  private static final long serialVersionUID = 1L;

  /** An error with a message. */
  public BufferUnderflowException(String message) {
    super(message);
  }
}
