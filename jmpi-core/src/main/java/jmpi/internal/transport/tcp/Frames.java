package jmpi.internal.transport.tcp;

import jmpi.internal.kernel.Link;

/** The layout of a frame: a little-endian header with these fields, then the payload. */
final class Frames {
  static final int LENGTH = 0;
  static final int KIND = 4;
  static final int CONTEXT = 8;
  static final int FIRST = 16;
  static final int SECOND = 24;
  static final int HEADER = 32;

  /** With its header this fills two of the kernel's largest packets, and stays in the L2 cache. */
  static final int MODEST_PAYLOAD = 2032 * Link.PAYLOAD_GRAIN;

  /** Four packets: a long message takes half the system calls, and both ends still copy at once. */
  static final int MAX_PAYLOAD = 4088 * Link.PAYLOAD_GRAIN;

  /** Asks for a {@link #RECEIPT} with the same {@code first}. Lower kinds are the engine's. */
  static final int RECEIPT_WANTED = 128;

  /** Says that everything before the frame that asked for it has been delivered. */
  static final int RECEIPT = 129;

  private Frames() {}
}
