package jmpi.internal.checkpoint;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** Writes a checkpoint's content in frames, each with the checksum of all frames so far. */
public final class FrameWriter {
  private final OutputStream out;
  private final CRC32C checksum = new CRC32C();
  private final ByteBuffer frame =
      ByteBuffer.allocate(Format.LONGEST_FRAME + 2 * Integer.BYTES).order(LITTLE_ENDIAN);
  private int length;

  FrameWriter(OutputStream out) throws IOException {
    this.out = out;
    frame.putLong(Format.MAGIC).putInt(Format.VERSION);
    out.write(frame.array(), 0, Format.HEADER_BYTES);
  }

  public void write(byte[] bytes, int count) throws IOException {
    for (int done = 0; done < count; ) {
      int part = Math.min(count - done, Format.LONGEST_FRAME - length);
      frame.put(Integer.BYTES + length, bytes, done, part);
      length += part;
      done += part;
      if (length == Format.LONGEST_FRAME) {
        endFrame();
      }
    }
  }

  public void writeLong(long value) throws IOException {
    write(ByteBuffer.allocate(Long.BYTES).order(LITTLE_ENDIAN).putLong(value).array(), Long.BYTES);
  }

  /** A length, and then the bytes. */
  public void writeBytes(byte[] bytes) throws IOException {
    writeLong(bytes.length);
    write(bytes, bytes.length);
  }

  public void writeText(String text) throws IOException {
    writeBytes(text.getBytes(UTF_8));
  }

  /** Ends the content with an empty frame. */
  void finish() throws IOException {
    if (length > 0) {
      endFrame();
    }
    endFrame();
  }

  private void endFrame() throws IOException {
    int end = Integer.BYTES + length;
    frame.putInt(0, length);
    checksum.update(frame.array(), 0, end);
    frame.putInt(end, (int) checksum.getValue());
    out.write(frame.array(), 0, end + Integer.BYTES);
    length = 0;
  }
}
