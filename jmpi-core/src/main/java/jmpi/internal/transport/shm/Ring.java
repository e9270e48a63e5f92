package jmpi.internal.transport.shm;

/**
 * The layout of one ring: a head of counters, a circle of slots and a circle of payload.
 *
 * <p>A frame is one slot, a cache line that holds its ready flag, its header and a small payload. A
 * larger payload lies in the second circle. A slot's first word is always a flag, so no payload
 * left from an earlier lap can pass for one.
 *
 * <p>A frame with no payload leaves the second half of its slot to the next frame, if that has none
 * either, so that a stream of them moves half as many lines between cores. The first frame's writer
 * zeroes the second's flag, which takes the place of a payload. A half that stays empty is marked
 * to be skipped, so the reader never has more than one word to watch.
 *
 * @param dataBytes the size of the payload circle, a power of two
 */
record Ring(int dataBytes) {
  static final int LINE = 64;

  // Words that different ranks write lie two lines apart, since lines are fetched in pairs.
  static final int SLOTS_READ = 0;
  static final int DATA_READ = 8;
  static final int STALLED_WRITER = 2 * LINE;
  static final int WRITERS_LOCK = 4 * LINE;
  static final int SLOTS_WRITTEN = WRITERS_LOCK + 8;
  static final int DATA_WRITTEN = WRITERS_LOCK + 16;
  static final int HEAD_BYTES = 8 * LINE;

  // A frame starts with its flag.
  static final int CONTEXT = 8;
  static final int FIRST = 16;
  static final int SECOND = 24;
  static final int INLINE = 32;
  static final int INLINE_BYTES = LINE - INLINE;

  static final int SECOND_HALF = INLINE;

  // A flag's fields. Its lap differs from that of the slot's last frame, and is never zero.
  static final int LAP_SHIFT = 48;
  static final int SENDER_SHIFT = 32;
  static final int KIND_SHIFT = 24;
  static final int SENDER_MASK = 0xffff;

  static final int BYTES_MASK = 0xffffff;

  /** The kind of a half that holds no frame. */
  static final int SKIP = 128;

  /**
   * The kind of a frame whose payload stays in a {@link SharedBlocks.Block} of its sender. Its slot
   * holds these words instead.
   */
  static final int LOAN = 129;

  static final int LOAN_KIND = INLINE;
  static final int LOAN_BLOCK = INLINE + 8;
  static final int LOAN_OFFSET = INLINE + 16;
  static final int LOAN_BYTES = INLINE + 24;

  /** What the flags have for the lap of this number. */
  static long lap(long number) {
    return (2 * number + 1) << LAP_SHIFT;
  }

  /** Small enough that the reader copies one piece while the writer copies the next. */
  private static final int PIECE_BYTES = 16 << 10;

  /** Each piece also moves a slot and a counter between the cores, which adds up in a long run. */
  private static final int LONG_PIECE_BYTES = 64 << 10;

  int slots() {
    return Math.max(32, dataBytes / 512);
  }

  int dataStart() {
    return HEAD_BYTES + slots() * LINE;
  }

  /** The most payload that always goes in one frame. */
  int wholeBytes() {
    return Math.min(PIECE_BYTES, dataBytes / 4);
  }

  /** How much of a message's rest goes in the next frame. */
  int pieceOf(long rest) {
    long piece = rest > LONG_PIECE_BYTES ? LONG_PIECE_BYTES : Math.min(rest, PIECE_BYTES);
    return (int) Math.min(piece, dataBytes / 4);
  }

  /** Where a piece after {@code position} starts. None is cut by the end of the circle. */
  long placeOfPiece(long position, int bytes) {
    long rest = dataBytes - (position & (dataBytes - 1));
    return bytes <= rest ? position : position + rest;
  }

  int byteSize() {
    return dataStart() + dataBytes;
  }

  static int wholeLines(int bytes) {
    return (bytes + LINE - 1) & -LINE;
  }
}
