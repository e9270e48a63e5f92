package mpi;

import java.util.Arrays;
import java.util.function.IntFunction;
import jmpi.Communicator;
import jmpi.Data;

/** Collectives of objects: each is a collective of lengths, then one of serialised bytes. */
final class ObjectCollectives {
  private final Communicator ranks;

  ObjectCollectives(Communicator ranks) {
    this.ranks = ranks;
  }

  void broadcast(Slice objects, int root) {
    byte[] mine = ranks.rank() == root ? Serialization.write(objects.objects()) : new byte[0];
    byte[] bytes = Arrays.copyOf(mine, ranks.broadcast(mine.length, root));
    ranks.broadcast(Data.of(bytes), root);
    if (ranks.rank() != root) {
      objects.store(Serialization.read(bytes, 0, bytes.length));
    }
  }

  void gather(Slice in, Blocks out, int root) {
    byte[] all = ranks.gatherVarying(pack(in), root);
    if (ranks.rank() == root) {
      unpackEach(all, out::of);
    }
  }

  void allGather(Slice in, Blocks out) {
    unpackEach(ranks.allGatherVarying(pack(in)), out::of);
  }

  void scatter(Blocks in, Slice out, int root) {
    Packed all = ranks.rank() == root ? packEach(in) : new Packed(new long[ranks.size()]);
    long[] length = new long[1];
    ranks.scatter(Data.of(all.lengths), Data.of(length), root);
    byte[] mine = new byte[(int) length[0]];
    ranks.scatterVarying(Data.of(all.bytes), all.lengths, all.offsets, Data.of(mine), root);
    Packing.unpack(mine, 0, out);
  }

  void allToAll(Blocks in, Blocks out) {
    Packed sent = packEach(in);
    long[] lengths = new long[ranks.size()];
    ranks.allToAll(Data.of(sent.lengths), Data.of(lengths));
    Packed got = new Packed(lengths);
    ranks.allToAllVarying(
        Data.of(sent.bytes), sent.lengths, sent.offsets, Data.of(got.bytes), lengths, got.offsets);
    unpackEach(got.bytes, out::of);
  }

  void reduce(Slice in, Slice out, Op op, int root) {
    byte[] all = ranks.gatherVarying(pack(in), root);
    if (ranks.rank() == root) {
      out.store(fold(all, ranks.size(), in, op).objects());
    }
  }

  /** Gives each rank the objects of as many of the first ranks as it asks for, combined. */
  void reduceFirst(int count, Slice in, Slice out, Op op) {
    out.store(fold(ranks.allGatherVarying(pack(in)), count, in, op).objects());
  }

  void reduceScatter(Blocks in, Slice out, Op op) {
    Slice result = like(in.whole());
    reduce(in.whole(), result, op, 0);
    scatter(new Blocks(result, in.counts(), in.offsets()), out, 0);
  }

  /** Combines the first {@code count} ranks' objects, in rank order. */
  private static Slice fold(byte[] all, int count, Slice mine, Op op) {
    Slice result = like(mine);
    int position = Packing.unpack(all, 0, result);
    for (int rank = 1; rank < count; rank++) {
      Slice next = like(mine);
      position = Packing.unpack(all, position, next);
      op.apply(result, next);
      result = next;
    }
    return result;
  }

  /** A new array of the caller's class, since operators cast to it. */
  private static Slice like(Slice objects) {
    return Op.scratch(objects.array().getClass(), objects.count(), objects.type());
  }

  private static byte[] pack(Slice objects) {
    mpjbuf.Buffer buffer = new mpjbuf.Buffer(0);
    int length = Packing.pack(objects, buffer, 0);
    return Arrays.copyOf(buffer.getDynamicBuffer(), length);
  }

  private Packed packEach(Blocks blocks) {
    byte[][] parts = new byte[ranks.size()][];
    Arrays.setAll(parts, rank -> pack(blocks.of(rank)));
    Packed all = new Packed(Arrays.stream(parts).mapToLong(part -> part.length).toArray());
    for (int rank = 0; rank < parts.length; rank++) {
      System.arraycopy(parts[rank], 0, all.bytes, (int) all.offsets[rank], parts[rank].length);
    }
    return all;
  }

  private void unpackEach(byte[] all, IntFunction<Slice> blocks) {
    int position = 0;
    for (int rank = 0; rank < ranks.size(); rank++) {
      position = Packing.unpack(all, position, blocks.apply(rank));
    }
  }

  /** Room for each rank's bytes, in a row. */
  private static final class Packed {
    final long[] lengths;
    final long[] offsets;
    final byte[] bytes;

    Packed(long[] lengths) {
      this.lengths = lengths;
      this.offsets = new long[lengths.length];
      long total = 0;
      for (int rank = 0; rank < lengths.length; rank++) {
        offsets[rank] = total;
        total += lengths[rank];
      }
      if (total > Integer.MAX_VALUE) {
        throw new MPIException("a call takes 2 GiB of objects at most, not " + total + " bytes");
      }
      this.bytes = new byte[(int) total];
    }
  }
}
