package jmpi.internal.checkpoint;

/** The constants of the file that docs/checkpoints.md describes. All numbers are little-endian. */
final class Format {
  static final String FILE = "checkpoint.jmpi";

  /** The ASCII of "JMPICKPT". */
  static final long MAGIC = 0x54504b43_49504d4aL;

  static final int VERSION = 2;
  static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;
  static final int LONGEST_FRAME = 1 << 20;

  /** Follows the last frame once the run has finished. That frame begins with zeros, so differs. */
  static final String FINISHED = "FINISHED";

  private Format() {}
}
