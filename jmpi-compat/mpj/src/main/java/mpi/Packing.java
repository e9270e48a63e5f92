package mpi;

import java.util.Arrays;
import jmpi.Data;
import mpjbuf.Buffer;

/** MPI's pack and unpack. Objects are packed as a length and then their serialised bytes. */
final class Packing {
  private Packing() {}

  /** What packing these elements adds to a buffer. */
  static Data[] parts(Slice from) {
    if (!from.holdsObjects()) {
      return new Data[] {from.data()};
    }
    byte[] bytes = Serialization.write(from.objects());
    return new Data[] {Data.of(new int[] {bytes.length}), Data.of(bytes)};
  }

  static int pack(Slice from, byte[] packed, int position) {
    long end = position;
    for (Data part : parts(from)) {
      end = part.pack(Data.of(packed), end);
    }
    return (int) end;
  }

  static int pack(Slice from, Buffer packed, int position) {
    long end = position;
    for (Data part : parts(from)) {
      end = part.pack(Data.of(withRoom(packed, Math.toIntExact(end + part.byteSize()))), end);
    }
    packed.setSize((int) end);
    return (int) end;
  }

  static int unpack(byte[] packed, int position, Slice into) {
    if (!into.holdsObjects()) {
      return (int) into.data().unpack(Data.of(packed), position);
    }
    int[] length = new int[1];
    int start = (int) Data.of(length).unpack(Data.of(packed), position);
    if (length[0] < 0 || length[0] > packed.length - start) {
      throw new MPIException("no objects were packed at position " + position);
    }
    into.store(Serialization.read(packed, start, length[0]));
    return start + length[0];
  }

  /** A buffer's array, grown if it has fewer than {@code bytes}. */
  static byte[] withRoom(Buffer buffer, int bytes) {
    byte[] array = buffer.getDynamicBuffer();
    if (array.length < bytes) {
      buffer.setDynamicBuffer(Arrays.copyOf(array, Math.max(bytes, 2 * array.length)));
    }
    return buffer.getDynamicBuffer();
  }
}
