package mpjbuf;

/** A read of more or fewer elements than a section has. */
public class SectionSizeMismatchException extends BufferException {
  private static final long serialVersionUID = 1L;

  /** An error with a message. */
  public SectionSizeMismatchException(String message) {
    super(message);
  }
}
