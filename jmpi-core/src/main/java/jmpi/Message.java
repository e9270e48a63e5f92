package jmpi;

/** A probed message that no other receive can take. Receive it exactly once. */
public interface Message {
  /** Its source, tag and size. */
  Status status();

  /** Receives the message. */
  default Status receive(Data into) {
    return startReceive(into).await();
  }

  /** Receives the message as an object. */
  <T> T receive(Codec<T> codec);

  /** Starts to receive the message. */
  Request startReceive(Data into);
}
