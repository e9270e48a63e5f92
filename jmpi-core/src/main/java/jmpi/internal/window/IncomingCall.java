package jmpi.internal.window;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Memory;
import jmpi.internal.kernel.Payload;
import jmpi.internal.messaging.Staging;
import jmpi.internal.reduction.Predefined;
import org.jspecify.annotations.Nullable;

/** Carries out one call while it arrives, so that its payload goes straight to the window. */
final class IncomingCall extends Payload {
  private final Regions regions;
  private long[] head = new long[1];
  private @Nullable Call call;
  private View target = View.EMPTY;
  private @Nullable Payload payload;
  private View answer = View.EMPTY;
  private @Nullable String problem;
  private byte[] text = {};

  IncomingCall(Regions regions) {
    this.regions = regions;
  }

  @Override
  public void write(long at, MemorySegment from, long fromOffset, long bytes) {
    long taken = 0;
    while (call == null && taken < bytes) {
      long piece = Math.min(bytes - taken, headBytes() - at - taken);
      Memory.copy(from, fromOffset + taken, MemorySegment.ofArray(head), at + taken, piece);
      taken += piece;
      if (at + taken == headBytes()) {
        onHeadFilled();
      }
    }
    if (payload != null && problem == null && taken < bytes) {
      try {
        payload.write(at + taken - headBytes(), from, fromOffset + taken, bytes - taken);
      } catch (RuntimeException e) {
        refuse(e);
      }
    }
  }

  Call call() {
    return Objects.requireNonNull(call);
  }

  /** What a call that reads gets back; nothing if it failed. */
  View answer() {
    return answer;
  }

  /** Why the call failed, which is the origin's error and must not stop this rank. */
  @Nullable String problem() {
    return problem;
  }

  /** The payload of a call that has a text for one. */
  String text() {
    return new String(text, UTF_8);
  }

  private long headBytes() {
    return (long) head.length * Long.BYTES;
  }

  private void onHeadFilled() {
    if (head.length < head[0]) {
      head = Arrays.copyOf(head, (int) head[0]);
      return;
    }
    call = Call.decode(head);
    if (call.verb() == Call.Verb.LEAVE || call.verb() == Call.Verb.STOP) {
      text = new byte[(int) call.bytes()];
      payload = (View) Data.of(text);
    } else if (call.bytes() > 0) {
      try {
        target = regions.find(call);
        begin(call);
      } catch (RuntimeException e) {
        refuse(e);
      }
    }
  }

  private void begin(Call access) {
    if (!target.memory().scope().isAlive()) {
      throw new IllegalStateException("the window's memory has been freed");
    }
    switch (access.verb()) {
      case GET -> answer = target.as(Datatype.BYTE, access.bytes());
      case SWAP -> {
        answer = snapshot(access.bytes());
        payload = new Swap();
      }
      default -> {
        if (access.verb() == Call.Verb.GET_ACCUMULATE) {
          answer = snapshot(access.bytes());
        }
        if (access.op() != Predefined.NO_OP) {
          payload = access.op() == Predefined.REPLACE ? target : new Accumulation(access, target);
        }
      }
    }
  }

  private View snapshot(long bytes) {
    return Staging.copyOf(target.as(Datatype.BYTE, bytes));
  }

  /** The whole call is 64 bytes at most, which no transport splits. */
  private final class Swap extends Payload {
    @Override
    public void write(long unused, MemorySegment from, long expected, long bothBytes) {
      long bytes = bothBytes / 2;
      if (MemorySegment.mismatch(answer.memory(), 0, bytes, from, expected, expected + bytes) < 0) {
        target.write(0, from, expected + bytes, bytes);
      }
    }
  }

  private void refuse(RuntimeException cause) {
    problem = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    answer = View.EMPTY;
  }
}
