package jmpi.internal.window;

import java.util.Arrays;
import jmpi.Datatype;
import jmpi.internal.datatype.TypeCodec;
import jmpi.internal.reduction.Predefined;

/**
 * The head of a message to a window's server, which the payload follows.
 *
 * @param address in bytes, in the target's memory
 * @param bytes the packed length of the elements accessed
 * @param type how they lie at the target
 */
@SuppressWarnings("EnumOrdinal") // All ranks of a job run one build.
record Call(Verb verb, long address, long bytes, Predefined op, Datatype type) {
  enum Verb {
    PUT,
    GET,
    ACCUMULATE,
    GET_ACCUMULATE,
    /** The payload is the expected primitive and then its replacement. */
    SWAP,
    FLUSH,
    LOCK_SHARED,
    LOCK_EXCLUSIVE,
    UNLOCK,
    /**
     * To rank 0: the sender has closed the window, and all its accesses are finished. The payload
     * is the text of a problem, if it has one.
     */
    LEAVE,
    /** From rank 0: every rank has left. The payload is the first of their problems. */
    STOP
  }

  private static final int FIXED_WORDS = 5;
  private static final Verb[] VERBS = Verb.values();
  private static final Predefined[] OPS = Predefined.values();

  static Call of(Verb verb) {
    return new Call(verb, 0, 0, Predefined.NO_OP, Datatype.BYTE);
  }

  /** The first word is the number of words. */
  long[] encode() {
    long[] code = TypeCodec.encode(type);
    long[] words = new long[FIXED_WORDS + code.length];
    words[0] = words.length;
    words[1] = verb.ordinal();
    words[2] = address;
    words[3] = bytes;
    words[4] = op.ordinal();
    System.arraycopy(code, 0, words, FIXED_WORDS, code.length);
    return words;
  }

  static Call decode(long[] words) {
    Datatype type = TypeCodec.decode(Arrays.copyOfRange(words, FIXED_WORDS, (int) words[0]));
    return new Call(VERBS[(int) words[1]], words[2], words[3], OPS[(int) words[4]], type);
  }

  /** The elements of {@code type} that the access touches, the last perhaps in part. */
  long count() {
    return bytes == 0 ? 0 : Math.ceilDiv(bytes, type.size());
  }
}
