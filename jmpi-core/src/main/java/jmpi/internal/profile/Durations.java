package jmpi.internal.profile;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.HdrHistogram.Histogram;

/** How long some calls took, to 1%. */
final class Durations {
  private static final int DIGITS = 2;

  private final Histogram histogram = new Histogram(DIGITS);

  void add(long nanos) {
    histogram.recordValue(nanos);
  }

  void add(long nanos, long times) {
    histogram.recordValueWithCount(nanos, times);
  }

  byte[] encode() {
    ByteBuffer bytes = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
    int length = histogram.encodeIntoByteBuffer(bytes);
    return Arrays.copyOf(bytes.array(), length);
  }
}
