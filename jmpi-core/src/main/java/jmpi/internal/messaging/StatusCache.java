package jmpi.internal.messaging;

import jmpi.Status;
import jmpi.internal.engine.Receive;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the same immutable status for a repeated message, so that a loop allocates none.
 * Threads may race on it, which only costs a new status.
 */
final class StatusCache {
  private static final int SLOTS = 64;

  private final @Nullable MessageStatus[] recent = new MessageStatus[SLOTS];

  Status of(Receive receive, long elementBytes) {
    int source = receive.source();
    int tag = receive.tag();
    long bytes = receive.bytes();
    int slot = (source * 7 + tag + (((int) bytes * 0x9E3779B9) >>> 16)) & (SLOTS - 1);
    MessageStatus status = recent[slot];
    if (status == null
        || status.source() != source
        || status.tag() != tag
        || status.byteSize() != bytes
        || status.elementBytes() != elementBytes) {
      status = new MessageStatus(source, tag, bytes, elementBytes, false);
      recent[slot] = status;
    }
    return status;
  }
}
