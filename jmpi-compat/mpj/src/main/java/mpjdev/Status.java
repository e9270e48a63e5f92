package mpjdev;

/** The fields of {@link mpi.Status}. */
public class Status {
  /** The sender's rank. */
  public int source;

  /** The message's tag. */
  public int tag;

  /** Which of several requests this status belongs to. */
  public int index;

  /** The elements received; after a probe, the array elements that were sent. */
  public int count;

  /** The array elements in the message. */
  public int numEls;

  /** The message's length in bytes. */
  public int countInBytes;

  /** A status with all fields 0. */
  public Status() {}

  /** A status of an empty message. */
  public Status(int source, int tag, int index) {
    this.source = source;
    this.tag = tag;
    this.index = index;
  }
}
