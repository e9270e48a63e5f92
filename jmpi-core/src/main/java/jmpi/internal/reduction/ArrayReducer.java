package jmpi.internal.reduction;

import java.lang.foreign.MemorySegment;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.datatype.View;
import jmpi.internal.schedule.Reduction;

/**
 * Runs a {@link Kernel} on any memory: on the program's own arrays where their indexes agree, and
 * otherwise through two small arrays that stay in the first-level cache.
 */
sealed class ArrayReducer<A> extends Reducer permits DoubleSum {
  private static final int CHUNK_BYTES = 8 << 10;

  /** Below this, looking for the arrays behind the views costs more than it saves. */
  private static final int WORTH_LOOKING_BYTES = 256;

  private final Kernel<A> kernel;
  private final int shift;
  private Stage<A> stage;

  private record Stage<A>(A left, A right, MemorySegment leftMemory, MemorySegment rightMemory) {}

  ArrayReducer(Kernel<A> kernel, Primitive type, boolean commutative) {
    super(new Reduction(type.size(), commutative, true));
    this.kernel = kernel;
    shift = Long.numberOfTrailingZeros(type.size());
    stage = newStage(kernel, 1);
  }

  @Override
  public final void combine(
      View left, long leftAt, View right, long rightAt, View into, long intoAt, long bytes) {
    if (left.isPlain()) {
      combineIncoming(
          left.memory(), left.offset() + leftAt, true, right, rightAt, into, intoAt, bytes);
      return;
    }
    Stage<A> room = stageFor(bytes);
    for (long done = 0; done < bytes; done += CHUNK_BYTES) {
      long chunk = Math.min(CHUNK_BYTES, bytes - done);
      left.read(leftAt + done, room.leftMemory, 0, chunk);
      right.read(rightAt + done, room.rightMemory, 0, chunk);
      combineStaged(room, into, intoAt + done, chunk);
    }
  }

  @Override
  public void combineIncoming(
      MemorySegment incoming,
      long at,
      boolean incomingIsLeft,
      View other,
      long otherAt,
      View into,
      long intoAt,
      long bytes) {
    if (combineInArrays(incoming, at, incomingIsLeft, other, otherAt, into, intoAt, bytes)) {
      return;
    }
    Stage<A> room = stageFor(bytes);
    for (long done = 0; done < bytes; done += CHUNK_BYTES) {
      long chunk = Math.min(CHUNK_BYTES, bytes - done);
      MemorySegment.copy(
          incoming, at + done, incomingIsLeft ? room.leftMemory : room.rightMemory, 0, chunk);
      other.read(otherAt + done, incomingIsLeft ? room.rightMemory : room.leftMemory, 0, chunk);
      combineStaged(room, into, intoAt + done, chunk);
    }
  }

  /**
   * Works on the program's arrays, if it can. An incoming piece that lies elsewhere is first copied
   * to where its result belongs, which must then not be the other operand.
   */
  @SuppressWarnings("ReferenceEquality") // Of arrays.
  final boolean combineInArrays(
      MemorySegment incoming,
      long at,
      boolean incomingIsLeft,
      View other,
      long otherAt,
      View into,
      long intoAt,
      long bytes) {
    if (bytes < WORTH_LOOKING_BYTES || !other.isPlain() || !into.isPlain()) {
      return false;
    }
    long start = into.memory().address() + into.offset() + intoAt;
    int first = (int) (start >> shift);
    A results = kernel.arrayOf(into.memory());
    A others = kernel.arrayOf(other.memory());
    if (results == null
        || others == null
        || (long) first << shift != start
        || other.memory().address() + other.offset() + otherAt != start) {
      return false;
    }
    A source = incoming.address() + at == start ? kernel.arrayOf(incoming) : null;
    if (source == null && others == results) {
      return false;
    }
    A arrived = source == null ? results : source;
    for (long done = 0; done < bytes; done += CHUNK_BYTES) {
      long chunk = Math.min(CHUNK_BYTES, bytes - done);
      if (source == null) {
        into.write(intoAt + done, incoming, at + done, chunk);
      }
      int from = first + (int) (done >> shift);
      int to = from + (int) (chunk >> shift);
      kernel.combine(
          incomingIsLeft ? arrived : others, incomingIsLeft ? others : arrived, results, from, to);
    }
    return true;
  }

  private void combineStaged(Stage<A> room, View into, long intoAt, long bytes) {
    kernel.combine(room.left, room.right, room.right, 0, (int) (bytes >> shift));
    into.write(intoAt, room.rightMemory, 0, bytes);
  }

  private Stage<A> stageFor(long bytes) {
    long needed = Math.min(bytes, CHUNK_BYTES);
    if (stage.leftMemory.byteSize() < needed) {
      stage = newStage(kernel, (int) Math.ceilDiv(needed, 1L << shift));
    }
    return stage;
  }

  private static <A> Stage<A> newStage(Kernel<A> kernel, int length) {
    A left = kernel.newArray(length);
    A right = kernel.newArray(length);
    return new Stage<>(left, right, kernel.segmentOf(left), kernel.segmentOf(right));
  }
}
