package jmpi;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;

/** The kinds of memory that can hold longs. */
enum Memory {
  ARRAY,
  ARRAY_SLICE,
  SEGMENT,
  CONFINED_SEGMENT,
  BIG_ENDIAN_BUFFER,
  STRIDED;

  Data holding(long[] values, Arena confined) {
    int count = values.length;
    Data data =
        switch (this) {
          case ARRAY -> Data.of(new long[count]);
          case ARRAY_SLICE -> Data.of(new long[count + 5], 3, count);
          case SEGMENT ->
              Data.of(Arena.ofAuto().allocate(8L * count + 1).asSlice(1), Datatype.LONG);
          case CONFINED_SEGMENT -> Data.of(confined.allocate(8L * count), Datatype.LONG);
          case BIG_ENDIAN_BUFFER -> Data.of(ByteBuffer.allocate(8 * count).asLongBuffer());
          case STRIDED ->
              Data.of(new long[2 * count]).as(Datatype.resized(Datatype.LONG, 0, 16), count);
        };
    Data.of(values).copyTo(data);
    return data;
  }

  static long[] contentsOf(Data data) {
    long[] values = new long[(int) data.count()];
    data.copyTo(Data.of(values));
    return values;
  }
}
