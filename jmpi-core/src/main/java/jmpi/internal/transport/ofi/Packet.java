package jmpi.internal.transport.ofi;

/**
 * The layout of what one endpoint sends to another, in words of eight bytes.
 *
 * <pre>
 * packet: token | sender, flags | sequence number, acknowledgement | frames
 * frame:  kind, length | context | first | second | payload, padded to a word
 * </pre>
 *
 * <p>A remote frame is alone in its packet, and has an address and a key in place of its payload.
 * Packets with frames are numbered. One without frames has the number of the next. The
 * acknowledgement counts the packets that its sender has delivered.
 */
final class Packet {
  static final int TOKEN = 0;
  static final int SENDER_AND_FLAGS = 8;
  static final int SEQUENCE_AND_ACK = 16;
  static final int HEADER = 24;

  /** The flag that asks for an acknowledgement of all packets so far. */
  static final int ACK_WANTED = 1;

  // From the start of a frame.
  static final int KIND_AND_LENGTH = 0;
  static final int CONTEXT = 8;
  static final int FIRST = 16;
  static final int SECOND = 24;
  static final int FRAME_HEADER = 32;

  /** Added to the kind of a frame whose payload is to be read from its sender. */
  static final int REMOTE = 128;

  // From the start of a packet with a remote frame.
  static final int REMOTE_ADDRESS = HEADER + FRAME_HEADER;
  static final int REMOTE_KEY = REMOTE_ADDRESS + 8;
  static final int REMOTE_BYTES = REMOTE_KEY + 8;

  /** Up to here, sending costs less than the three trips of a remote read. */
  static final int PAYLOAD_BYTES = 256 << 10;

  static final int BYTES = HEADER + FRAME_HEADER + PAYLOAD_BYTES;

  /** The most that one remote frame stands for. */
  static final int CHUNK_BYTES = 512 << 10;

  private Packet() {}

  static long word(int high, int low) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }

  static int high(long word) {
    return (int) (word >>> Integer.SIZE);
  }

  /** The room that a frame takes with so much payload. */
  static int frameBytes(int payload) {
    return FRAME_HEADER + ((payload + 7) & -8);
  }
}
