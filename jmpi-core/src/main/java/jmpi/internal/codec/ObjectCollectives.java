package jmpi.internal.codec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import jmpi.Codec;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.internal.collective.CollectiveCalls;
import org.jspecify.annotations.Nullable;

/** Collectives of objects: first the lengths, then the bytes. */
public final class ObjectCollectives {
  private ObjectCollectives() {}

  public static <T> T broadcast(Communicator ranks, @Nullable T value, Codec<T> codec, int root) {
    return ((CollectiveCalls) ranks)
        .asOneCall(
            "broadcast",
            Data.empty(),
            root,
            plain -> broadcastBytes((Communicator) plain, value, codec, root));
  }

  public static <T> List<T> allGather(Communicator ranks, T value, Codec<T> codec) {
    return CollectiveCalls.asOneCall(
        ranks, "allGather", plain -> allGatherBytes(plain, value, codec));
  }

  private static <T> T broadcastBytes(
      Communicator ranks, @Nullable T value, Codec<T> codec, int root) {
    if (ranks.rank() != root) {
      byte[] bytes = new byte[ranks.broadcast(0, root)];
      ranks.broadcast(Data.of(bytes), root);
      return codec.decode(bytes);
    }
    byte[] bytes = codec.encode(Objects.requireNonNull(value, "the root has nothing to broadcast"));
    ranks.broadcast(bytes.length, root);
    ranks.broadcast(Data.of(bytes), root);
    return value;
  }

  private static <T> List<T> allGatherBytes(Communicator ranks, T value, Codec<T> codec) {
    byte[] mine = codec.encode(value);
    int[] lengths = ranks.allGather(mine.length);
    byte[] all = ranks.allGatherVarying(mine);
    List<T> values = new ArrayList<>();
    int start = 0;
    for (int length : lengths) {
      values.add(codec.decode(Arrays.copyOfRange(all, start, start + length)));
      start += length;
    }
    return values;
  }
}
