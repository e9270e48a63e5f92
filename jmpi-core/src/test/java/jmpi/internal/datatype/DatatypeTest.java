package jmpi.internal.datatype;

import static jmpi.Datatype.BOOLEAN;
import static jmpi.Datatype.DOUBLE;
import static jmpi.Datatype.INT;
import static jmpi.Datatype.SHORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import jmpi.Data;
import jmpi.Datatype;
import org.junit.jupiter.api.Test;

class DatatypeTest {
  @Test
  void resizedColumnsTransposeAMatrix() {
    Datatype column = Datatype.resized(Datatype.vector(2, 1, 3, INT), 0, INT.size());
    int[] transposed = new int[6];
    Data.of(new int[] {1, 2, 3, 4, 5, 6}).as(column, 3).copyTo(Data.of(transposed));
    assertThat(transposed).containsExactly(1, 4, 2, 5, 3, 6);
  }

  @Test
  void aTypeWithoutGapsKeepsThePlainPath() {
    Datatype rows = Datatype.vector(4, 5, 5, DOUBLE);
    assertThat(((View) Data.of(new double[40]).as(rows, 2)).contiguous).isTrue();
  }

  @Test
  void aRegularTypeIsSmallWhateverItsCount() {
    Datatype huge = Datatype.vector(1L << 30, 3, 7, Datatype.vector(1 << 20, 1, 2, DOUBLE));
    assertThat(huge.size()).isEqualTo(24L << 50);
    assertThat(TypeCodec.encode(huge)).hasSizeLessThan(30);
  }

  @Test
  void pairsArePaddedAsInC() {
    assertThat(Datatype.pair(DOUBLE, INT).size()).isEqualTo(12);
    assertThat(Datatype.pair(DOUBLE, INT).extent()).isEqualTo(16);
    assertThat(Datatype.pair(SHORT, INT).trueExtent()).isEqualTo(8);
  }

  @Test
  void aTypeMadeOfOnePairIsKnownAsSuch() {
    Datatype pair = Datatype.pair(DOUBLE, INT);
    Datatype pairs = Datatype.indexed(new long[] {1, 2}, new long[] {0, 5}, pair);
    assertThat(ValueIndex.of(TypeCodec.decode(TypeCodec.encode(pairs))))
        .isEqualTo(new ValueIndex(Primitive.DOUBLE, Primitive.INT));
    assertThat(ValueIndex.of(Datatype.struct(new long[] {1, 1}, new long[] {0, 16}, pair, INT)))
        .isNull();
  }

  @Test
  void packedValuesUnpackInOrder() {
    Data packed = Data.of(new byte[11]);
    long position = Data.of(new boolean[] {true, false, true}).pack(packed, 0);
    assertThat(Data.of(new double[] {2.5}).pack(packed, position)).isEqualTo(11);
    boolean[] flags = new boolean[5];
    double[] number = new double[1];
    position = Data.of(flags).as(Datatype.vector(3, 1, 2, BOOLEAN), 1).unpack(packed, 0);
    Data.of(number).unpack(packed, position);
    assertThat(flags).containsExactly(true, false, false, false, true);
    assertThat(number).containsExactly(2.5);
    assertThatThrownBy(() -> Data.of(number).pack(packed, 4)).hasMessageContaining("do not fit");
  }

  @Test
  void aBufferOfEitherByteOrderTakesADerivedType() {
    for (ByteOrder order : new ByteOrder[] {ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN}) {
      IntBuffer buffer = ByteBuffer.allocateDirect(12).order(order).asIntBuffer();
      buffer.put(0, new int[] {1, 2, 3});
      int[] reversed = new int[3];
      Data.of(buffer).as(Datatype.vector(3, 1, -1, INT), 8, 1).copyTo(Data.of(reversed));
      assertThat(reversed).containsExactly(3, 2, 1);
    }
  }

  @Test
  void aConcatenationIsConfinedIfAnyPartIs() {
    try (Arena arena = Arena.ofConfined()) {
      Data heap = Data.of(new int[1]);
      assertThat(View.concatenate(heap, Data.of(arena.allocate(4))).isConfined()).isTrue();
      assertThat(View.concatenate(heap, heap).isConfined()).isFalse();
    }
  }

  @Test
  void wrongDescriptionsAreRefusedByName() {
    long[] one = {1};
    assertThatThrownBy(() -> Datatype.vector(-1, 1, 1, INT))
        .hasMessage("vector: a negative count or length, -1");
    assertThatThrownBy(() -> Datatype.indexed(one, new long[2], INT))
        .hasMessage("indexed: 1 block lengths but 2 offsets");
    assertThatThrownBy(() -> Datatype.contiguous(Long.MAX_VALUE, INT))
        .hasMessageContaining("passes 2^63 bytes");
    assertThatThrownBy(() -> Datatype.subarray(one, one, one, Datatype.Order.ROW_MAJOR, INT))
        .hasMessage("subarray: 1 elements from index 1 do not fit in the 1 of dimension 0");
    assertThatThrownBy(() -> Datatype.pair(BOOLEAN, INT)).hasMessageContaining("not boolean");
  }
}
