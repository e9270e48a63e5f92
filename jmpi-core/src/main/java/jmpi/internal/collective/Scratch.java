package jmpi.internal.collective;

import java.lang.foreign.Arena;
import java.lang.ref.SoftReference;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.datatype.View;
import org.jspecify.annotations.Nullable;

/** Working memory for a communicator's collectives. The engine's lock guards it. */
final class Scratch {
  /** Above this, memory is native and is freed after the call, so that it needs no larger heap. */
  private static final long MOST_KEPT_BYTES = 16 << 20;

  /** Memory on loan; with an arena if it is to be freed. */
  static final class Loan {
    final View view;
    private final @Nullable Arena arena;
    private final SoftReference<Loan> reference;

    private Loan(View view, @Nullable Arena arena) {
      this.view = view;
      this.arena = arena;
      this.reference = new SoftReference<>(this);
    }
  }

  private @Nullable SoftReference<Loan> spare;

  Loan borrow(long bytes) {
    if (bytes > MOST_KEPT_BYTES) {
      Arena arena = Arena.ofShared();
      return new Loan(View.ofSegment(arena.allocate(bytes, Long.BYTES), Primitive.BYTE), arena);
    }
    Loan kept = spare == null ? null : spare.get();
    spare = null;
    if (kept != null && kept.view.byteSize() >= bytes) {
      return kept;
    }
    int words = (int) Math.ceilDiv(bytes, Long.BYTES);
    return new Loan(View.ofArray(new long[words], words, Primitive.LONG, 0, words), null);
  }

  void giveBack(Loan loan) {
    if (loan.arena == null) {
      spare = loan.reference;
    } else {
      loan.arena.close();
    }
  }
}
