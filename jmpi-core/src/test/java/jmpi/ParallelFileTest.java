package jmpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static jmpi.Datatype.BYTE;
import static jmpi.Datatype.INT;
import static jmpi.ParallelFile.Mode.APPEND;
import static jmpi.ParallelFile.Mode.CREATE;
import static jmpi.ParallelFile.Mode.CREATE_NEW;
import static jmpi.ParallelFile.Mode.DELETE_ON_CLOSE;
import static jmpi.ParallelFile.Mode.READ;
import static jmpi.ParallelFile.Mode.WRITE;
import static jmpi.ParallelFile.Representation.EXTERNAL32;
import static jmpi.WindowTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import jmpi.MpiException.Kind;
import jmpi.ParallelFile.Representation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParallelFileTest {
  private Path path;

  @BeforeEach
  void choosePath(@TempDir Path folder) {
    path = folder.resolve("a file.dat");
  }

  @ParameterizedTest
  @CsvSource({
    "1, 2000, false, NATIVE",
    "3, 70000, true, NATIVE",
    "5, 50000, true, EXTERNAL32",
    "2000, 200, true, EXTERNAL32"
  })
  void interleavedViewsFillTheirOwnBlocksAndNoOthers(
      int block, int blocks, boolean collective, Representation representation) throws IOException {
    int size = 3;
    int header = 5;
    int tile = (size + 1) * block;
    byte[] expected = new byte[header + 4 * tile * blocks];
    new Random(1).nextBytes(expected);
    Files.write(path, expected);
    ByteBuffer model =
        ByteBuffer.wrap(expected)
            .order(representation == EXTERNAL32 ? ByteOrder.BIG_ENDIAN : ByteOrder.nativeOrder());
    int[][] values = new int[size][];
    for (int rank = 0; rank < size; rank++) {
      values[rank] = new Random(rank).ints(block * blocks / (rank + 1)).toArray();
      for (int i = 0; i < values[rank].length; i++) {
        model.putInt(header + 4 * (i / block * tile + rank * block + i % block), values[rank][i]);
      }
    }
    Fabric.SHM_AND_TCP.run(
        size,
        world -> {
          int[] mine = values[world.rank()];
          Datatype layout = Datatype.resized(Datatype.contiguous(block, INT), 0, 4L * tile);
          try (ParallelFile file = ParallelFile.open(world, path, READ, WRITE)) {
            file.setView(header + 4L * block * world.rank(), INT, layout, representation);
            if (collective) {
              file.writeAll(Data.of(mine));
            } else {
              file.write(Data.of(mine));
            }
            assertThat(file.position()).isEqualTo(mine.length);
            assertThat(file.endOffset()).isEqualTo((long) block * blocks);
            assertThat(file.byteOffset(block))
                .isEqualTo(header + 4L * (tile + block * world.rank()));
            int[] back = new int[block * blocks + 10];
            assertThat(file.readAtAll(0, Data.of(back))).isEqualTo(4L * block * blocks);
            assertThat(Arrays.copyOf(back, mine.length)).isEqualTo(mine);
          }
        });
    assertThat(Files.readAllBytes(path)).isEqualTo(expected);
  }

  @Test
  void sharedWritesNeverOverlapAndOrderedOnesFollowRankOrder() throws IOException {
    Fabric.SHM_AND_TCP.run(
        4,
        world -> {
          int rank = world.rank();
          try (ParallelFile file = ParallelFile.open(world, path, READ, WRITE, CREATE)) {
            for (int i = 0; i < 10; i++) {
              file.writeShared(Data.of(new byte[] {(byte) (20 * rank + 2 * i)}));
              file.startWriteShared(Data.of(new byte[] {(byte) (20 * rank + 2 * i + 1)})).await();
            }
            byte[] mine = new byte[rank];
            Arrays.fill(mine, (byte) -rank);
            file.writeOrdered(Data.of(mine));
            assertThat(file.sharedPosition()).isEqualTo(86);
            file.seekShared(80);
            byte[] back = new byte[rank];
            assertThat(file.readOrdered(Data.of(back))).isEqualTo(rank);
            assertThat(back).isEqualTo(mine);
            assertThat(file.readShared(Data.of(new byte[1]))).isZero();
          }
        });
    byte[] bytes = Files.readAllBytes(path);
    assertThat(Arrays.copyOf(bytes, 80))
        .containsExactlyInAnyOrder(IntStream.range(0, 80).toArray());
    assertThat(bytes).hasSize(86).endsWith(-1, -2, -2, -3, -3, -3);
  }

  @Test
  void requestsMoveThePointerAtOnceAndCountWhatTheyRead() {
    Mpi.run(
        1,
        world -> {
          try (ParallelFile file = ParallelFile.open(world, path, READ, WRITE, CREATE);
              Arena arena = Arena.ofConfined()) {
            file.setView(0, INT, INT);
            MemorySegment shared = Arena.ofAuto().allocateFrom(JAVA_INT, 1, 2);
            Request first = file.startWrite(Data.of(shared));
            Request second = file.startWrite(Data.of(arena.allocateFrom(JAVA_INT, 3)));
            assertThat(file.position()).isEqualTo(3);
            Request.awaitAll(first, second);
            MemorySegment confined = arena.allocate(JAVA_INT, 4);
            file.seek(1);
            assertThat(file.startRead(Data.of(confined, INT)).await().count()).isEqualTo(2);
            assertThat(confined.toArray(JAVA_INT)).containsExactly(2, 3, 0, 0);
            assertThat(file.startReadAt(2, Data.of(shared)).toFuture().get().byteSize())
                .isEqualTo(4);
            assertThat(shared.toArray(JAVA_INT)).containsExactly(3, 2);
          }
        });
  }

  @Test
  void external32StoresEachMemberOfAStructBigEndian() throws IOException {
    Datatype struct =
        Datatype.struct(
            new long[] {1, 1, 1}, new long[] {0, 2, 8}, BYTE, Datatype.SHORT, Datatype.DOUBLE);
    ByteBuffer memory = ByteBuffer.allocate(16).order(ByteOrder.nativeOrder());
    memory.put(0, (byte) 1).putShort(2, (short) 0x0203).putDouble(8, 2.0);
    Mpi.run(
        1,
        world -> {
          try (ParallelFile file = ParallelFile.open(world, path, READ, WRITE, CREATE)) {
            file.setView(0, BYTE, BYTE, EXTERNAL32);
            file.write(Data.of(memory).as(struct, 1));
            ByteBuffer back = ByteBuffer.allocate(16);
            file.readAt(0, Data.of(back).as(struct, 1));
            assertThat(back).isEqualTo(memory);
            assertThat(file.readAt(1, Data.of(new int[3]))).isEqualTo(8);
          }
        });
    assertThat(Files.readAllBytes(path)).containsExactly(1, 2, 3, 0x40, 0, 0, 0, 0, 0, 0, 0);
  }

  @Test
  void atomicAccessesToOneStridedRangeNeverMix() {
    Mpi.run(
        3,
        world -> {
          try (ParallelFile file = ParallelFile.open(world, path, READ, WRITE, CREATE)) {
            file.setView(0, INT, Datatype.resized(INT, 0, 8192));
            file.setAtomic(true);
            assertThat(file.isAtomic()).isTrue();
            int[] values = new int[300];
            for (int round = 0; round < 20; round++) {
              Arrays.fill(values, 10 * round + world.rank());
              file.writeAt(0, Data.of(values));
              file.readAt(0, Data.of(values));
              assertThat(values).containsOnly(values[0]);
            }
            file.setAtomic(false);
          }
        });
  }

  @Test
  void sizesAppendingAndDeletionOnClose() throws IOException {
    Files.write(path, new byte[] {1, 2, 3});
    Mpi.run(
        3,
        world -> {
          ParallelFile file = ParallelFile.open(world, path, READ, WRITE, APPEND, DELETE_ON_CLOSE);
          assertThat(file.position()).isEqualTo(3);
          assertThat(file.sharedPosition()).isEqualTo(3);
          file.setSize(2);
          file.preallocate(1);
          assertThat(file.size()).isEqualTo(2);
          file.preallocate(3_000_000);
          assertThat(file.size()).isEqualTo(3_000_000);
          file.setSize(3_000_001);
          file.sync();
          assertThat(Files.readAllBytes(path)).hasSize(3_000_001).startsWith(1, 2, 0);
          file.closeCollectively();
          assertThat(path).doesNotExist();
        });
  }

  @Test
  void anInterruptedCallerKeepsItsFileAndItsFlag() {
    Mpi.run(
        1,
        world -> {
          Thread.currentThread().interrupt();
          try (ParallelFile file = ParallelFile.open(world, path, WRITE, CREATE)) {
            file.write(Data.of(new long[100]));
            assertThat(file.size()).isEqualTo(800);
          }
          assertThat(Thread.interrupted()).isTrue();
        });
  }

  @Test
  void aFailureOnOneRankIsThrownOnAll() {
    Mpi.run(
        2,
        world -> {
          assertRefused(Kind.IO, "no such file", () -> ParallelFile.open(world, path));
          ParallelFile.Mode mode = world.rank() == 0 ? READ : WRITE;
          assertRefused(Kind.ARGUMENT, "same modes", () -> ParallelFile.open(world, path, mode));
          try (ParallelFile file = ParallelFile.open(world, path, WRITE, CREATE_NEW)) {
            assertRefused(
                Kind.IO,
                path + ": a file of that name exists",
                () -> ParallelFile.open(world, path, WRITE, CREATE_NEW));
            assertRefused(
                Kind.ARGUMENT, "offset -1", () -> file.writeAtAll(-world.rank(), Data.empty()));
            Datatype backwards =
                Datatype.indexed(1, new long[] {world.rank(), 1 - world.rank()}, INT);
            assertRefused(Kind.TYPE, "backwards", () -> file.setView(0, INT, backwards));
            assertRefused(Kind.ARGUMENT, "same size", () -> file.setSize(world.rank()));
            Data one = Data.of(new int[1]);
            file.setView(0, INT, Datatype.contiguous(1 + world.rank(), INT));
            file.writeOrdered(one);
            file.setView(4L * world.rank(), INT, INT);
            assertRefused(Kind.STATE, "views differ", () -> file.writeOrdered(one));
            assertRefused(Kind.STATE, "views differ", () -> file.writeShared(one));
          }
        });
  }

  @Test
  void wrongCallsAreRefusedWithTheFilesName() {
    Mpi.run(
        1,
        world -> {
          assertRefused(Kind.ARGUMENT, "WRITE", () -> ParallelFile.open(world, path, CREATE));
          ParallelFile file = ParallelFile.open(world, path, WRITE, CREATE);
          assertRefused(Kind.STATE, path + ": it was opened", () -> file.read(Data.empty()));
          file.setView(0, INT, INT);
          assertRefused(Kind.TYPE, "whole number", () -> file.write(Data.of(new byte[3])));
          assertRefused(Kind.ARGUMENT, "too large", () -> file.seek(Long.MAX_VALUE));
          assertThat(file.position()).isZero();
          file.close();
          assertRefused(Kind.CLOSED, "closed", file::size);
          ParallelFile.delete(path);
          assertRefused(Kind.IO, "no such file", () -> ParallelFile.delete(path));
        });
  }
}
