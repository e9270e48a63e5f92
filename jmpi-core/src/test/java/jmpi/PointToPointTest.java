package jmpi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static jmpi.PointToPoint.ANY_SOURCE;
import static jmpi.PointToPoint.ANY_TAG;
import static jmpi.PointToPoint.NO_RANK;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("memory")
class PointToPointTest {
  private static final int[] SIZES = {
    0, 1, 31, 32, 33, 64, 65, 1000, 16384, 16385, 65536, 262144, 262145, 3_000_001
  };

  static byte[] noise(long seed, int length) {
    byte[] bytes = new byte[length];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }

  @ParameterizedTest
  @EnumSource
  void everySizeArrivesIntactWhetherItsReceiveComesFirstOrLast(Fabric fabric) {
    fabric.run(
        4,
        world -> {
          int next = (world.rank() + 1) % 4;
          int previous = (world.rank() + 3) % 4;
          for (int size : SIZES) {
            Data mine = Data.of(noise(world.rank(), size));
            byte[] expected = Arrays.copyOf(noise(previous, size), size + 8);
            byte[] early = new byte[size + 8];
            Status status = world.sendReceive(mine, next, 1, Data.of(early), previous, 1);
            assertThat(Arrays.mismatch(early, expected)).isEqualTo(-1);
            assertThat(status.count()).isEqualTo(size);

            Request sent = world.startSend(mine, next, 2);
            assertThat(world.probe(previous, ANY_TAG).byteSize()).isEqualTo(size);
            byte[] late = new byte[size + 8];
            world.receive(Data.of(late), previous, 2);
            sent.await();
            assertThat(Arrays.mismatch(late, expected)).isEqualTo(-1);
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void aRankCanSendToItself(Fabric fabric) {
    fabric.run(
        2,
        world -> {
          for (int size : SIZES) {
            byte[] got = new byte[size];
            Request sent = world.startSend(Data.of(noise(size, size)), world.rank(), 0);
            world.receive(Data.of(got), world.rank(), 0);
            sent.await();
            assertThat(Arrays.mismatch(got, noise(size, size))).isEqualTo(-1);
          }
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void slicesOfEveryPrimitiveArrayArrive(Fabric fabric) {
    fabric.run(
        2,
        world -> {
          boolean[] booleans = new boolean[3];
          char[] chars = new char[3];
          short[] shorts = new short[3];
          int[] ints = new int[3];
          long[] longs = new long[3];
          float[] floats = new float[3];
          double[] doubles = new double[3];
          swap(world, Data.of(new boolean[] {true, false, true}, 1, 2), Data.of(booleans, 1, 2));
          swap(world, Data.of(new char[] {'a', 'é', '€'}, 1, 2), Data.of(chars, 1, 2));
          swap(world, Data.of(new short[] {1, -2, 3}, 1, 2), Data.of(shorts, 1, 2));
          swap(world, Data.of(new int[] {1, -2, 3}, 1, 2), Data.of(ints, 1, 2));
          swap(world, Data.of(new long[] {1, -2, 1L << 40}, 1, 2), Data.of(longs, 1, 2));
          swap(world, Data.of(new float[] {1, -2.5f, 3}, 1, 2), Data.of(floats, 1, 2));
          swap(world, Data.of(new double[] {1, -2.5, 3}, 1, 2), Data.of(doubles, 1, 2));
          assertThat(booleans).containsExactly(false, false, true);
          assertThat(chars).containsExactly('\0', 'é', '€');
          assertThat(shorts).containsExactly(0, -2, 3);
          assertThat(ints).containsExactly(0, -2, 3);
          assertThat(longs).containsExactly(0, -2, 1L << 40);
          assertThat(floats).containsExactly(0, -2.5f, 3);
          assertThat(doubles).containsExactly(0, -2.5, 3);
        });
  }

  @Test
  void buffersOfEitherByteOrderKeepTheirValuesAndPositions() {
    Mpi.run(
        2,
        world -> {
          DoubleBuffer bigEndian = ByteBuffer.allocateDirect(24).asDoubleBuffer();
          bigEndian.put(new double[] {1, 2.5, -3}).position(1);
          double[] doubles = new double[2];
          swap(world, Data.of(bigEndian), Data.of(doubles));
          assertThat(doubles).containsExactly(2.5, -3);
          assertThat(bigEndian.position()).isEqualTo(1);

          IntBuffer target = ByteBuffer.allocate(8).asIntBuffer();
          swap(
              world, Data.of(IntBuffer.wrap(new int[] {7, 8}).asReadOnlyBuffer()), Data.of(target));
          assertThat(new int[] {target.get(), target.get()}).containsExactly(7, 8);
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void confinedMemoryMovesWhileItsThreadIsAway(Fabric fabric) {
    long[] values = LongStream.range(0, 200_000).toArray();
    fabric.run(
        2,
        world -> {
          try (Arena arena = Arena.ofConfined()) {
            MemorySegment out = arena.allocateFrom(JAVA_LONG, values);
            MemorySegment in = arena.allocate(JAVA_LONG, values.length);
            Request sent = world.startSend(Data.of(out, Datatype.LONG), 1 - world.rank(), 0);
            Request got = world.startReceive(Data.of(in, Datatype.LONG), 1 - world.rank(), 0);
            Thread.sleep(50);
            Request.awaitAll(sent, got);
            assertThat(in.mismatch(out)).isEqualTo(-1);
            assertThat(got.await().count()).isEqualTo(values.length);
          }
        });
  }

  @Test
  void theNullRankTakesAndGivesNothing() {
    Mpi.run(
        1,
        world -> {
          int[] untouched = {5};
          world.send(Data.of(untouched), NO_RANK, 0);
          Status status = world.receive(Data.of(untouched), NO_RANK, 0);
          assertThat(untouched).containsExactly(5);
          assertThat(status.source()).isEqualTo(NO_RANK);
          assertThat(status.tag()).isEqualTo(ANY_TAG);
          assertThat(status.count()).isZero();
          assertThat(world.probe(NO_RANK, 3)).isEqualTo(status);
          assertThat(world.claim(NO_RANK, 3).receive(Data.of(untouched))).isEqualTo(status);
          assertThat(world.tryProbe(ANY_SOURCE, ANY_TAG)).isEmpty();
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void aSynchronousSendWaitsForItsReceive(Fabric fabric) {
    fabric.run(
        2,
        world -> {
          if (world.rank() == 0) {
            Request sent = world.startSend(Data.empty(), 1, 1, SendMode.SYNCHRONOUS);
            world.receive(Data.empty(), 1, 2);
            assertThat(sent.test()).isFalse();
            world.send(Data.empty(), 1, 3);
            sent.await();
          } else {
            world.probe(0, 1);
            world.send(Data.empty(), 0, 2);
            world.receive(Data.empty(), 0, 3);
            world.receive(Data.empty(), 0, 1);
          }
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void aBufferedSendReturnsAtOnceAndArrivesAfterItsSenderHasClosed(Fabric fabric) {
    fabric.run(
        2,
        world -> {
          byte[] bytes = world.rank() == 0 ? noise(1, 1 << 20) : new byte[1 << 20];
          if (world.rank() == 0) {
            world.send(Data.of(bytes), 1, 1, SendMode.BUFFERED);
            Arrays.fill(bytes, (byte) 0);
            world.send(Data.empty(), 1, 2);
          } else {
            world.receive(Data.empty(), 0, 2);
            Thread.sleep(30);
            world.receive(Data.of(bytes), 0, 1);
            assertThat(Arrays.mismatch(bytes, noise(1, 1 << 20))).isEqualTo(-1);
          }
        });
  }

  @Test
  void sendReceiveInPlaceShiftsALargeArrayRoundARing() {
    Fabric.SHM.run(
        3,
        world -> {
          byte[] bytes = noise(world.rank(), 1 << 20);
          int previous = (world.rank() + 2) % 3;
          world.sendReceiveInPlace(Data.of(bytes), (world.rank() + 1) % 3, 0, previous, 0);
          assertThat(Arrays.mismatch(bytes, noise(previous, 1 << 20))).isEqualTo(-1);
        });
  }

  @Test
  void sendReceiveOnOneBufferSendsWhatItHeldThoughAMessageIsWaiting() {
    Mpi.run(
        1,
        world -> {
          int[][] rows = {{1, 2}, {3, 4}};
          world.send(Data.of(new int[4]), 0, 1);
          world.sendReceive(Data.of(rows), 0, 2, Data.of(rows), 0, 1);
          int[] sent = new int[4];
          world.receive(Data.of(sent), 0, 2);
          assertThat(sent).containsExactly(1, 2, 3, 4);

          Data even = Data.of(sent).as(Datatype.vector(2, 1, 2, Datatype.INT), 1);
          world.send(Data.of(new int[2]), 0, 1);
          world.sendReceive(even, 0, 2, even, 0, 1);
          world.receive(Data.of(rows[0]), 0, 2);
          assertThat(rows[0]).containsExactly(1, 3);
        });
  }

  @Test
  void aClaimedMessageIsHiddenFromOtherReceives() {
    Mpi.run(
        1,
        world -> {
          world.send(Data.of(new int[] {1}), 0, 9);
          world.send(Data.of(new int[] {2}), 0, 9);
          Message first = world.claim(ANY_SOURCE, ANY_TAG);
          int[] got = new int[2];
          world.receive(Data.of(got, 1, 1), 0, 9);
          assertThat(world.tryClaim(0, 9)).isEmpty();
          assertThat(first.status().count(Datatype.INT)).isEqualTo(1);
          assertThat(first.receive(Data.of(got, 0, 1)).tag()).isEqualTo(9);
          assertThat(got).containsExactly(1, 2);
        });
  }

  @Test
  void ranksBeyondTheRingsOfTheirOwnShareOneWithoutMixingUp() {
    int ranks = 24;
    Fabric.SHM.run(
        ranks,
        Map.of("shm.bytes", "2m"),
        world -> {
          for (int step = 1; step < ranks; step++) {
            int to = (world.rank() + step) % ranks;
            int from = (world.rank() + ranks - step) % ranks;
            byte[] got = new byte[20_000];
            Data mine = Data.of(noise(world.rank() * 100L + to, got.length));
            world.sendReceive(mine, to, 0, Data.of(got), from, 0);
            assertThat(Arrays.mismatch(got, noise(from * 100L + world.rank(), got.length)))
                .isEqualTo(-1);
          }
        });
  }

  private static void swap(Communicator world, Data out, Data in) {
    Request sent = world.startSend(out, 1 - world.rank(), 0);
    Request got = world.startReceive(in, 1 - world.rank(), 0);
    Request.awaitAll(sent, got);
  }
}
