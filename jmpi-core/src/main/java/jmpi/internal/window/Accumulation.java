package jmpi.internal.window;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.Optional;
import jmpi.Datatype;
import jmpi.internal.datatype.ValueIndex;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Memory;
import jmpi.internal.kernel.Payload;
import jmpi.internal.messaging.Staging;
import jmpi.internal.reduction.Predefined;

/** Combines a payload with a target's elements as it arrives, a cache-sized batch at a time. */
final class Accumulation extends Payload {
  private static final int BATCH_BYTES = 16 << 10;

  private final Predefined op;
  private final Datatype element;
  private final View target;
  private final long totalBytes;
  private final long batchBytes;
  private final MemorySegment incoming;
  private final MemorySegment result;
  private long doneBytes;

  Accumulation(Call call, View target) {
    this.op = call.op();
    this.element = elementOf(call.type()).orElseThrow();
    this.target = target;
    totalBytes = call.bytes();
    batchBytes = Math.min(totalBytes, BATCH_BYTES - BATCH_BYTES % element.size());
    incoming = Staging.roomFor(target.as(Datatype.BYTE, batchBytes)).memory();
    result = Staging.roomFor(target.as(Datatype.BYTE, batchBytes)).memory();
  }

  /** The one primitive or pair that a type is made of, which is what operators work on. */
  static Optional<Datatype> elementOf(Datatype type) {
    ValueIndex pair = ValueIndex.of(type);
    return pair == null ? type.primitive() : Optional.of(Datatype.pair(pair.value(), pair.index()));
  }

  static boolean haveOneElement(Datatype one, Datatype other) {
    return one.primitive().equals(other.primitive())
        && (one.primitive().isPresent()
            || Objects.equals(ValueIndex.of(one), ValueIndex.of(other)));
  }

  @Override
  public void write(long at, MemorySegment from, long fromOffset, long bytes) {
    long taken = 0;
    while (taken < bytes) {
      long filled = at + taken - doneBytes;
      long batch = Math.min(batchBytes, totalBytes - doneBytes);
      long piece = Math.min(bytes - taken, batch - filled);
      Memory.copy(from, fromOffset + taken, incoming, filled, piece);
      taken += piece;
      if (filled + piece == batch) {
        combine(batch);
      }
    }
  }

  private void combine(long bytes) {
    long count = bytes / element.size();
    target.read(doneBytes, result, 0, bytes);
    op.apply(View.ofPacked(incoming, 0, element, count), View.ofPacked(result, 0, element, count));
    target.write(doneBytes, result, 0, bytes);
    doneBytes += bytes;
  }
}
