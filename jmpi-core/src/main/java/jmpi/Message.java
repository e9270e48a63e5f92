package jmpi;

import jmpi.internal.messaging.ClaimedMessage;
import jmpi.internal.observe.ObservedMessage;
import org.jspecify.annotations.Nullable;

/** The message of a matched probe, which no other receive can take. Receive it exactly once. */
public sealed interface Message permits ClaimedMessage, ObservedMessage {
  /** Its source, tag and size. */
  Status status();

  /** {@code MPI_Mrecv}: receives the message. */
  default Status receive(Data into) {
    return startReceive(into).await();
  }

  /** Receives the message as an object. */
  <T extends @Nullable Object> T receive(Codec<T> codec);

  /** {@code MPI_Imrecv}: starts to receive the message. */
  Request startReceive(Data into);
}
