package jmpi.internal.transport.tcp;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.EOFException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameReaderTest {
  private final Random random = new Random(5);

  /** That of a large job, which must also take the longer frames of a small one. */
  private final Chunk.Pool pool = new Chunk.Pool(100);

  private final ByteBuffer sent = ByteBuffer.allocate(12 << 20).order(ByteOrder.LITTLE_ENDIAN);
  private final ByteBuffer delivered = ByteBuffer.allocate(12 << 20).order(ByteOrder.LITTLE_ENDIAN);

  @Test
  void framesComeOutWholeHoweverTheStreamIsCut() {
    for (int round = 0; round < 100; round++) {
      writeFrames(20, 20);
      assertThat(readAll()).isInstanceOf(EOFException.class);
      assertThat(delivered).isEqualTo(sent);
    }
  }

  @Test
  void aDamagedStreamGivesSomeOfItsStartAndThenAnError() {
    for (int round = 0; round < 3000; round++) {
      writeFrames(6, 6);
      for (int damage = random.nextInt(8); damage >= 0; damage--) {
        sent.put(random.nextInt(sent.limit()), (byte) random.nextInt());
      }
      sent.limit(sent.limit() - random.nextInt(2) * random.nextInt(sent.limit()));
      assertThat(readAll()).isInstanceOfAny(EOFException.class, ProtocolException.class);
      assertThat(delivered).isEqualTo(sent.slice(0, delivered.limit()));
    }
  }

  @ParameterizedTest
  @CsvSource({"-1,0", "2147483647,0", Frames.MAX_PAYLOAD + 1 + ",0", "0,-1", "0,130"})
  void anOversizedOrUnknownFrameIsRefusedAtItsHeader(int length, int kind) {
    sent.putInt(length).putInt(kind).position(Frames.HEADER).flip();
    assertThat(readAll()).isInstanceOf(ProtocolException.class);
    assertThat(delivered.limit()).isZero();
  }

  private void writeFrames(int count, int maxBits) {
    sent.clear();
    for (int i = 0; i < count; i++) {
      int length = Math.min(random.nextInt(2 << random.nextInt(maxBits)), Frames.MAX_PAYLOAD);
      byte[] rest = new byte[3 * Long.BYTES + length];
      random.nextBytes(rest);
      sent.putInt(length).putInt(random.nextInt(128)).put(rest);
    }
    sent.flip();
  }

  /** Writes each delivered frame down again, and returns what ended the stream. */
  private Throwable readAll() {
    delivered.clear();
    FrameReader reader =
        new FrameReader(
            pool,
            (kind, context, first, second, payload, at, bytes) ->
                delivered
                    .putInt(bytes)
                    .putInt(kind)
                    .putLong(context)
                    .putLong(first)
                    .putLong(second)
                    .put(payload.segment().asSlice(at, bytes).toArray(JAVA_BYTE)));
    Wire wire = new ChoppedWire(sent.duplicate());
    Throwable end =
        catchThrowable(
            () -> {
              while (true) {
                reader.read(wire);
              }
            });
    delivered.flip();
    return end;
  }

  private final class ChoppedWire implements Wire {
    private final ByteBuffer rest;

    ChoppedWire(ByteBuffer rest) {
      this.rest = rest;
    }

    @Override
    public int read(ByteBuffer into) {
      assertThat(into.hasRemaining()).isTrue();
      if (!rest.hasRemaining()) {
        return -1;
      }
      int most = Math.min(rest.remaining(), into.remaining());
      byte[] piece = new byte[Math.min(most, random.nextInt(2 << random.nextInt(18)))];
      rest.get(piece);
      into.put(piece);
      return piece.length;
    }

    @Override
    public void write(ByteBuffer from) {
      throw new AssertionError();
    }

    @Override
    public void write(ByteBuffer[] from) {
      throw new AssertionError();
    }
  }
}
