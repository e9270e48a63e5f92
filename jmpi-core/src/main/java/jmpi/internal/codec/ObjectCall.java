package jmpi.internal.codec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import jmpi.Codec;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.ObjectCollectives;
import jmpi.internal.collective.AllOrNone;
import jmpi.internal.collective.CollectiveCalls;
import jmpi.internal.collective.JoinedBlocks;
import jmpi.internal.messaging.Scope;
import org.jspecify.annotations.Nullable;

/**
 * One collective on objects. The ranks encode, learn whether all could, and then exchange lengths
 * and bytes. Each object has an array of its own, so only a single one is limited to 2 GiB.
 */
public final class ObjectCall<T extends @Nullable Object> {
  private final CollectiveCalls ranks;
  private final Scope scope;
  private final String name;
  private final Codec<T> codec;
  private final int root;

  /** What this rank sends. */
  private byte[][] encoded = {};

  /** What has gone wrong on this rank, and the others have yet to hear of. */
  private @Nullable MpiException failure;

  public ObjectCall(ObjectCollectives ranks, String name, Codec<T> codec, int root) {
    this.ranks = (CollectiveCalls) ranks;
    this.scope = this.ranks.scope;
    this.name = name;
    this.codec = codec;
    this.root = root;
  }

  public T broadcast(@Nullable T value) {
    if (scope.rank() == root) {
      encode(Collections.singletonList(value));
    }
    return decode(exchange(plain -> broadcastBytes(plain, root)), root);
  }

  public List<T> gather(T value) {
    encode(Collections.singletonList(value));
    return decodeAll(exchange(plain -> gatherBytes(plain, root)));
  }

  public List<T> allGather(T value) {
    encode(Collections.singletonList(value));
    return decodeAll(exchange(this::allGatherBytes));
  }

  public T scatter(@Nullable List<? extends T> values) {
    if (scope.rank() == root) {
      encodeOneForEachRank(values);
    }
    return decode(exchange(this::scatterBytes), root);
  }

  public List<T> allToAll(List<? extends T> values) {
    encodeOneForEachRank(values);
    return decodeAll(exchange(this::allToAllBytes));
  }

  public @Nullable T reduce(T value, BinaryOperator<T> function) {
    encode(Collections.singletonList(value));
    List<T> result =
        exchange(
            plain -> {
              List<T> folded = fold(gatherBytes(plain, root), function);
              new AllOrNone(plain).share(failure);
              return folded;
            });
    return result.isEmpty() ? null : result.getFirst();
  }

  public T allReduce(T value, BinaryOperator<T> function) {
    encode(Collections.singletonList(value));
    byte[] result =
        exchange(
            plain -> {
              encode(fold(gatherBytes(plain, 0), function));
              new AllOrNone(plain).share(failure);
              return broadcastBytes(plain, 0);
            });
    return decode(result, 0);
  }

  private <R> R exchange(Function<Communicator, R> steps) {
    return ranks.asOneCall(
        name,
        join(encoded).data,
        root,
        plain -> {
          new AllOrNone((Communicator) plain).share(failure);
          return steps.apply((Communicator) plain);
        });
  }

  /** The root's bytes are copied too, since a codec's result may be the very array. */
  private byte[] broadcastBytes(Communicator plain, int from) {
    boolean sends = scope.rank() == from;
    int length = plain.broadcast(sends ? encoded[0].length : 0, from);
    return plain.broadcast(sends ? encoded[0].clone() : new byte[length], from);
  }

  private byte[][] gatherBytes(Communicator plain, int to) {
    byte[][] received = allocate(plain.gather(encoded[0].length, to));
    JoinedBlocks out = join(received);
    plain.gatherVarying(Data.of(encoded[0]), out.data, out.counts, out.offsets, to);
    return received;
  }

  private byte[][] allGatherBytes(Communicator plain) {
    byte[][] received = allocate(plain.allGather(encoded[0].length));
    JoinedBlocks out = join(received);
    plain.allGatherVarying(Data.of(encoded[0]), out.data, out.counts, out.offsets);
    return received;
  }

  private byte[] scatterBytes(Communicator plain) {
    byte[] received = new byte[plain.scatter(lengths(), root)];
    JoinedBlocks in = join(encoded);
    plain.scatterVarying(in.data, in.counts, in.offsets, Data.of(received), root);
    return received;
  }

  private byte[][] allToAllBytes(Communicator plain) {
    byte[][] received = allocate(plain.allToAll(lengths()));
    plain.allToAll(views(encoded), views(received));
    return received;
  }

  /** The one result; none if there are no operands, as on all ranks but the root, or on failure. */
  private List<T> fold(byte[][] operands, BinaryOperator<T> function) {
    try {
      List<T> result = new ArrayList<>();
      for (int rank = 0; rank < operands.length; rank++) {
        T next = decode(operands[rank], rank);
        result.add(rank == 0 ? next : combine(function, result.removeFirst(), next, rank));
      }
      return result;
    } catch (MpiException e) {
      failure = e;
      return List.of();
    }
  }

  private T combine(BinaryOperator<T> function, T left, T right, int rank) {
    try {
      return function.apply(left, right);
    } catch (RuntimeException | Error e) {
      throw error(Kind.OPERATOR, "the function threw on the object of rank " + rank, e);
    }
  }

  private void encodeOneForEachRank(@Nullable List<? extends T> values) {
    if (values != null && values.size() == scope.size()) {
      encode(values);
    } else {
      String given = values == null ? "is null" : "has " + values.size();
      failure =
          scope.error(
              Kind.ARGUMENT,
              "%s needs an object for each of %d ranks, but the list %s"
                  .formatted(name, scope.size(), given));
    }
  }

  private void encode(List<? extends T> values) {
    try {
      List<byte[]> all = new ArrayList<>();
      for (T value : values) {
        all.add(Objects.requireNonNull(codec.encode(value), "the codec returned null"));
      }
      encoded = all.toArray(new byte[0][]);
    } catch (RuntimeException | Error e) {
      failure = error(Kind.TYPE, "cannot encode an object", e);
    }
  }

  private List<T> decodeAll(byte[][] received) {
    List<T> values = new ArrayList<>(received.length);
    for (int rank = 0; rank < received.length; rank++) {
      values.add(decode(received[rank], rank));
    }
    return values;
  }

  private T decode(byte[] bytes, int source) {
    try {
      return codec.decode(bytes);
    } catch (RuntimeException | Error e) {
      throw error(Kind.TYPE, "cannot decode the object of rank " + source, e);
    }
  }

  private MpiException error(Kind kind, String problem, Throwable cause) {
    String why = cause instanceof MpiException ? cause.getMessage() : cause.toString();
    return new MpiException(kind, scope + ": " + name + ": " + problem + ": " + why, cause);
  }

  private int[] lengths() {
    return Arrays.stream(encoded).mapToInt(bytes -> bytes.length).toArray();
  }

  private static byte[][] allocate(int[] lengths) {
    return Arrays.stream(lengths).mapToObj(byte[]::new).toArray(byte[][]::new);
  }

  private static JoinedBlocks join(byte[][] blocks) {
    return JoinedBlocks.of(views(blocks));
  }

  private static Data[] views(byte[][] blocks) {
    Data[] views = new Data[blocks.length];
    for (int i = 0; i < views.length; i++) {
      views[i] = Data.of(blocks[i]);
    }
    return views;
  }
}
