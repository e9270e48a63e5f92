package jmpi.internal.control;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;

/** Messages in a stream: each is its length, and then that many bytes. */
public final class ControlFrames {
  /** The longest message that is read. */
  public static final int MAX_BYTES = 64 << 20;

  private ControlFrames() {}

  public static byte[] encode(ControlMessage message) {
    byte[] frame = new FieldWriter().number(0).message(message).toBytes();
    return ByteBuffer.wrap(frame).putInt(frame.length - Integer.BYTES).array();
  }

  /** The next message's bytes. Memory is taken as they arrive, not as the length claims. */
  public static FieldReader next(InputStream in) throws IOException {
    int length = new DataInputStream(in).readInt();
    if (length < 0 || length > MAX_BYTES) {
      throw new ProtocolException("a control frame of length " + length);
    }
    byte[] body = in.readNBytes(length);
    if (body.length < length) {
      throw new EOFException();
    }
    return new FieldReader(body);
  }
}
