package jmpi.internal.state;

import java.util.ArrayList;
import java.util.List;
import jmpi.Codec;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Redistribution;
import jmpi.internal.checkpoint.Loading;
import jmpi.internal.checkpoint.Saving;
import org.jspecify.annotations.Nullable;

/** State that the program deals out itself, as a {@link Redistribution}. */
final class ParcelItem<T> implements Item {
  private static final int TAG = 3;
  private static final byte[] NOTHING = {};

  private final String name;
  private final Codec<T> codec;
  private final Redistribution<T> state;
  private List<byte[]> outgoing = List.of();
  private @Nullable List<byte[]> arrived;
  private @Nullable List<T> restored;

  ParcelItem(String name, Codec<T> codec, Redistribution<T> state) {
    this.name = name;
    this.codec = codec;
    this.state = state;
  }

  @Override
  public String shape() {
    return "parcels";
  }

  @Override
  public String prepare(int rank, int ranks) {
    return "";
  }

  @Override
  public void pack(int ranks) {
    outgoing = split(ranks);
  }

  @Override
  public void move(Move move) {
    Communicator both = move.both();
    Data[] out = new Data[both.size()];
    int[] lengths = new int[both.size()];
    for (int rank = 0; rank < out.length; rank++) {
      boolean sends = !outgoing.isEmpty() && move.newRank(rank) >= 0;
      byte[] parcel = sends ? outgoing.get(move.newRank(rank)) : NOTHING;
      out[rank] = Data.of(parcel);
      lengths[rank] = parcel.length;
    }
    Data inPlace = Data.of(lengths);
    both.allToAll(inPlace, inPlace);
    List<byte[]> parcels = new ArrayList<>();
    for (int length : lengths) {
      parcels.add(new byte[length]);
    }
    both.allToAll(out, parcels.stream().map(Data::of).toArray(Data[]::new));
    outgoing = List.of();
    arrived = parcels.subList(0, move.oldSize());
  }

  @Override
  public void commit(Communicator ranks) {}

  @Override
  public void settle(Communicator ranks) {
    if (restored != null) {
      state.merge(restored);
      restored = null;
      pack(ranks.size());
      move(Move.among(ranks));
    }
    if (arrived != null) {
      state.merge(decode(arrived));
    }
    discard();
  }

  @Override
  public void discard() {
    outgoing = List.of();
    arrived = null;
  }

  @Override
  public void save(Saving out) {
    Communicator ranks = out.ranks();
    byte[] own = split(1).getFirst();
    out.write(file -> file.writeLong(ranks.size()));
    for (int rank = 0; rank < ranks.size(); rank++) {
      byte[] parcel = carry(ranks, own, rank, 0);
      out.write(file -> file.writeBytes(parcel));
    }
  }

  @Override
  public void restore(Loading in) {
    Communicator ranks = in.ranks();
    long stored = in.readLongOnAll();
    List<byte[]> mine = new ArrayList<>();
    for (long n = 0; n < stored; n++) {
      // Neighbouring parcels go to one rank, so that the state keeps its order.
      int taker = (int) (n * ranks.size() / stored);
      byte[] parcel = carry(ranks, in.readBytesOnFirst(), 0, taker);
      if (ranks.rank() == taker) {
        mine.add(parcel);
      }
    }
    in.check(() -> restored = decode(mine));
  }

  /** Gives the bytes of rank {@code from} on rank {@code to}. */
  private static byte[] carry(Communicator ranks, byte[] bytes, int from, int to) {
    if (from != to && ranks.rank() == from) {
      ranks.send(Data.of(bytes), to, TAG);
    } else if (from != to && ranks.rank() == to) {
      byte[] received = new byte[(int) ranks.probe(from, TAG).byteSize()];
      ranks.receive(Data.of(received), from, TAG);
      return received;
    }
    return bytes;
  }

  private List<byte[]> split(int ranks) {
    List<T> parcels = state.split(ranks);
    if (parcels.size() != ranks) {
      throw new MpiException(
          Kind.ARGUMENT,
          "\"%s\" was split into %d parcels for %d ranks".formatted(name, parcels.size(), ranks));
    }
    return parcels.stream().map(codec::encode).toList();
  }

  private List<T> decode(List<byte[]> parcels) {
    return parcels.stream().map(codec::decode).toList();
  }
}
