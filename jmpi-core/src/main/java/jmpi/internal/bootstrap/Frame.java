package jmpi.internal.bootstrap;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;

/** One message on a control channel: a kind, the rank that it is about, and a body. */
public final class Frame {
  /** The rank of a frame that is about no single rank. */
  public static final int NO_RANK = -1;

  /** The longest body that is read. */
  public static final int MAX_BODY_BYTES = 64 << 20;

  private static final int HEADER_BYTES = 1 + 2 * Integer.BYTES;
  private static final FrameKind[] KINDS = FrameKind.values();

  private final FrameKind kind;
  private final int rank;
  private final byte[] body;

  /** A frame that keeps the body it is given. */
  public Frame(FrameKind kind, int rank, byte[] body) {
    this.kind = kind;
    this.rank = rank;
    this.body = body;
  }

  /** A frame with no rank and no body. */
  public static Frame of(FrameKind kind) {
    return new Frame(kind, NO_RANK, new byte[0]);
  }

  /** A frame with no rank. */
  public static Frame of(FrameKind kind, FieldWriter body) {
    return new Frame(kind, NO_RANK, body.toBytes());
  }

  /** Reads the next frame. Memory is taken as bytes arrive, not as the header claims. */
  public static Frame read(InputStream in) throws IOException {
    DataInputStream data = new DataInputStream(in);
    int kind = data.readUnsignedByte();
    int rank = data.readInt();
    int length = data.readInt();
    if (kind >= KINDS.length || rank < NO_RANK || length < 0 || length > MAX_BODY_BYTES) {
      throw new ProtocolException(
          "a bad control frame (kind " + kind + ", rank " + rank + ", length " + length + ")");
    }
    byte[] body = in.readNBytes(length);
    if (body.length < length) {
      throw new EOFException();
    }
    return new Frame(KINDS[kind], rank, body);
  }

  /** Writes and flushes this frame. */
  public void write(OutputStream out) throws IOException {
    out.write(toBytes());
    out.flush();
  }

  byte[] toBytes() {
    ByteBuffer bytes = ByteBuffer.allocate(HEADER_BYTES + body.length);
    return bytes.put(code()).putInt(rank).putInt(body.length).put(body).array();
  }

  @SuppressWarnings("EnumOrdinal") // Both ends come from one build.
  private byte code() {
    return (byte) kind.ordinal();
  }

  public FrameKind kind() {
    return kind;
  }

  public int rank() {
    return rank;
  }

  public byte[] body() {
    return body;
  }

  /** The body, to be read as fields. */
  public FieldReader fields() {
    return new FieldReader(body);
  }
}
