package mpjbuf;

/** An array of another type than its section's. */
public class TypeMismatchException extends BufferException {
  private static final long serialVersionUID = 1L;

  /** An error with a message. */
  public TypeMismatchException(String message) {
    super(message);
  }
}
