package jmpi.internal.collective;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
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

    private Loan(MemorySegment memory, @Nullable Arena arena) {
      this.view = View.ofSegment(memory, Primitive.BYTE);
      this.arena = arena;
      this.reference = new SoftReference<>(this);
    }
  }

  private @Nullable SoftReference<Loan> spare;

  Loan borrow(long bytes) {
    if (bytes > MOST_KEPT_BYTES) {
      Arena arena = Arena.ofShared();
      return new Loan(arena.allocate(bytes, Long.BYTES), arena);
    }
    Loan kept = spare == null ? null : spare.get();
    spare = null;
    if (kept != null && kept.view.byteSize() >= bytes) {
      return kept;
    }
    return new Loan(MemorySegment.ofArray(new long[(int) Math.ceilDiv(bytes, Long.BYTES)]), null);
  }

  void giveBack(Loan loan) {
    if (loan.arena == null) {
      spare = loan.reference;
    } else {
      loan.arena.close();
    }
  }
}
