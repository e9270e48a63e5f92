package jmpi.internal.reduction;

import java.lang.foreign.MemorySegment;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Memory;
import jmpi.internal.schedule.Reduction;
import org.jspecify.annotations.Nullable;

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
  private final KnownArrays known = new KnownArrays();

  private final Primitive type;
  private Stage<A> stage;

  private record Stage<A>(A first, A second, View firstView, View secondView) {}

  ArrayReducer(Kernel<A> kernel, Primitive type, boolean commutative) {
    super(new Reduction(type.size(), commutative, true));
    this.kernel = kernel;
    this.type = type;
    shift = Long.numberOfTrailingZeros(type.size());
    stage = newStage(kernel, type, Long.BYTES >> shift);
  }

  @Override
  public final void combine(
      View left, long leftAt, View right, long rightAt, View into, long intoAt, long bytes) {
    if (left.contiguous) {
      combineIncoming(
          left.memory(), left.offset + leftAt, true, right, rightAt, into, intoAt, bytes);
      return;
    }
    makeRoom(bytes);
    for (long done = 0; done < bytes; done += CHUNK_BYTES) {
      long chunk = Math.min(CHUNK_BYTES, bytes - done);
      left.read(leftAt + done, stage.firstView.memory(), 0, chunk);
      combineStaged(true, right, rightAt + done, into, intoAt + done, chunk);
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
    makeRoom(bytes);
    for (long done = 0; done < bytes; done += CHUNK_BYTES) {
      long chunk = Math.min(CHUNK_BYTES, bytes - done);
      combineChunk(
          incoming, at + done, incomingIsLeft, other, otherAt + done, into, intoAt + done, chunk);
    }
  }

  @Override
  public void combineWord(
      Memory word,
      boolean wordIsLeft,
      View other,
      long otherAt,
      View into,
      long intoAt,
      int bytes) {
    if (!other.contiguous || !into.contiguous) {
      super.combineWord(word, wordIsLeft, other, otherAt, into, intoAt, bytes);
      return;
    }
    Memory second = stage.secondView.memory;
    stage.firstView.memory.putWord(0, word.getWord(0, bytes), bytes);
    second.putWord(0, other.memory.getWord(other.offset + otherAt, bytes), bytes);
    combineIntoSecond(wordIsLeft, bytes);
    into.memory.putWord(into.offset + intoAt, second.getWord(0, bytes), bytes);
  }

  /** Combines a staged chunk with arrays at any indexes, if there is a quick loop for that. */
  boolean combineAtOffsets(
      A arrived, A others, int otherIndex, A results, int resultIndex, int count) {
    return false;
  }

  @SuppressWarnings("ReferenceEquality") // Of arrays.
  private void combineChunk(
      MemorySegment incoming,
      long at,
      boolean incomingIsLeft,
      View other,
      long otherAt,
      View into,
      long intoAt,
      long bytes) {
    boolean worthLooking = bytes >= WORTH_LOOKING_BYTES;
    A others = worthLooking ? arrayOf(other) : null;
    A results = worthLooking ? arrayOf(into) : null;
    int otherIndex = indexOf(other, otherAt);
    int index = indexOf(into, intoAt);
    int count = (int) (bytes >> shift);
    if (others != null && results != null && others != results && otherIndex == index) {
      // The incoming operand takes the result's place, and so has the same index too.
      into.write(intoAt, incoming, at, bytes);
      kernel.combine(
          incomingIsLeft ? results : others,
          incomingIsLeft ? others : results,
          results,
          index,
          index + count);
      return;
    }
    Memory.copy(incoming, at, stage.firstView.memory(), 0, bytes);
    if (others == null
        || results == null
        || !combineAtOffsets(stage.first, others, otherIndex, results, index, count)) {
      combineStaged(incomingIsLeft, other, otherAt, into, intoAt, bytes);
    }
  }

  /** Combines the operand in the stage's first array with another. */
  private void combineStaged(
      boolean firstIsLeft, View other, long otherAt, View into, long intoAt, long bytes) {
    other.read(otherAt, stage.secondView.memory(), 0, bytes);
    combineIntoSecond(firstIsLeft, bytes);
    into.write(intoAt, stage.secondView.memory(), 0, bytes);
  }

  private void combineIntoSecond(boolean firstIsLeft, long bytes) {
    A first = stage.first;
    A second = stage.second;
    kernel.combine(
        firstIsLeft ? first : second,
        firstIsLeft ? second : first,
        second,
        0,
        (int) (bytes >> shift));
  }

  /** The array whose very elements a view's are, if there is one that the kernel takes. */
  private @Nullable A arrayOf(View view) {
    boolean aligned = Long.numberOfTrailingZeros(view.memory().address() + view.offset) >= shift;
    if (!view.contiguous || !aligned) {
      return null;
    }
    return kernel.accepted(
        view.memory.array != null ? view.memory.array : known.behind(view.memory()));
  }

  private int indexOf(View view, long at) {
    return (int) ((view.memory().address() + view.offset + at) >> shift);
  }

  private void makeRoom(long bytes) {
    long needed = Math.min(bytes, CHUNK_BYTES);
    if (stage.firstView.byteSize() < needed) {
      stage = newStage(kernel, type, (int) Math.ceilDiv(needed, 1L << shift));
    }
  }

  private static <A> Stage<A> newStage(Kernel<A> kernel, Primitive type, int length) {
    A first = kernel.newArray(length);
    A second = kernel.newArray(length);
    return new Stage<>(
        first,
        second,
        View.ofArray(first, length, type, 0, length),
        View.ofArray(second, length, type, 0, length));
  }
}
