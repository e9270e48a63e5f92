package jmpi.internal.checkpoint;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * Reads a checkpoint's content, and gives out no byte before its frame's checksum has held. Its
 * exceptions say what is wrong with the file, in words for the user.
 */
public final class FrameReader {
  private final InputStream in;
  private final long fileBytes;
  private final int version;
  private final CRC32C checksum = new CRC32C();
  private final ByteBuffer frame =
      ByteBuffer.allocate(Format.LONGEST_FRAME + 2 * Integer.BYTES).order(LITTLE_ENDIAN);
  private long nextFrameAt = Format.HEADER_BYTES;
  private int length;
  private int taken;

  FrameReader(InputStream in, long fileBytes) throws IOException {
    this.in = in;
    this.fileBytes = fileBytes;
    int read = in.readNBytes(frame.array(), 0, Format.HEADER_BYTES);
    if (read < Format.HEADER_BYTES || frame.getLong(0) != Format.MAGIC) {
      throw new IOException("it is not a checkpoint of jmpi");
    }
    version = frame.getInt(Long.BYTES);
    if (version < 1 || version > Format.VERSION) {
      throw new IOException(
          "it has format version " + version + ", and this jmpi reads 1 to " + Format.VERSION);
    }
  }

  int version() {
    return version;
  }

  public void read(byte[] bytes, int count) throws IOException {
    for (int done = 0; done < count; ) {
      if (taken == length && !nextFrame()) {
        throw damaged("its content ends too soon");
      }
      int part = Math.min(count - done, length - taken);
      frame.get(Integer.BYTES + taken, bytes, done, part);
      taken += part;
      done += part;
    }
  }

  public long readLong() throws IOException {
    byte[] bytes = new byte[Long.BYTES];
    read(bytes, bytes.length);
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).getLong();
  }

  public byte[] readBytes() throws IOException {
    long count = readLong();
    if (count < 0 || count > Math.min(fileBytes, Integer.MAX_VALUE)) {
      throw damaged("it is too short for a value of " + count + " bytes");
    }
    byte[] bytes = new byte[(int) count];
    read(bytes, bytes.length);
    return bytes;
  }

  public String readText() throws IOException {
    return new String(readBytes(), UTF_8);
  }

  /** Makes sure that the content and the file end here. */
  void finish() throws IOException {
    if (taken < length || nextFrame() || !isAtEnd()) {
      throw damaged("it goes on after its end");
    }
  }

  private boolean isAtEnd() throws IOException {
    String rest = new String(in.readNBytes(Format.FINISHED.length() + 1), UTF_8);
    return rest.isEmpty() || rest.equals(Format.FINISHED);
  }

  /** Gives false for the empty frame that ends the content. */
  private boolean nextFrame() throws IOException {
    fill(0, Integer.BYTES);
    length = frame.getInt(0);
    taken = 0;
    if (length < 0 || length > Format.LONGEST_FRAME) {
      throw damaged("the frame at byte " + nextFrameAt + " has an impossible length");
    }
    fill(Integer.BYTES, length + Integer.BYTES);
    checksum.update(frame.array(), 0, Integer.BYTES + length);
    if (frame.getInt(Integer.BYTES + length) != (int) checksum.getValue()) {
      throw damaged("the frame at byte " + nextFrameAt + " has a wrong checksum");
    }
    nextFrameAt += length + 2L * Integer.BYTES;
    return length > 0;
  }

  private void fill(int offset, int count) throws IOException {
    if (in.readNBytes(frame.array(), offset, count) < count) {
      throw damaged("it is cut short at " + fileBytes + " bytes");
    }
  }

  private static IOException damaged(String how) {
    return new IOException("it is damaged: " + how);
  }
}
