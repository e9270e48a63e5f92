package jmpi.internal.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.IntFunction;
import jmpi.Codec;
import jmpi.Communicator;
import jmpi.DistributedArray;
import jmpi.Distribution;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Redistribution;
import jmpi.Replicated;
import jmpi.internal.checkpoint.FrameReader;
import jmpi.internal.checkpoint.FrameWriter;
import jmpi.internal.checkpoint.Loading;
import jmpi.internal.checkpoint.Saving;
import jmpi.internal.collective.AllOrNone;
import org.jspecify.annotations.Nullable;

/** All state that a rank has registered. {@link Item} describes the steps of a move. */
public final class Registry {
  private final String computation;

  /** By name, so that the order of registering matters neither to peers nor to checkpoints. */
  private final SortedMap<String, Item> items = new TreeMap<>();

  public Registry(String computation) {
    this.computation = computation;
  }

  /** Without a grid, the ranks are balanced over the dimensions. */
  public <A> DistributedArray<A> array(
      String name, Class<A> type, @Nullable IntFunction<int[]> grid, Distribution[] dimensions) {
    return add(name, new ArrayItem<>(name, type, grid, dimensions));
  }

  public <T> Replicated<T> replicated(String name, Codec<T> codec, T initial) {
    return add(name, new ValueItem<>(codec, initial));
  }

  public <T> void parcels(String name, Codec<T> codec, Redistribution<T> state) {
    add(name, new ParcelItem<>(name, codec, state));
  }

  /**
   * Collective: makes room for being a rank (negative for none) among so many. It fails on all
   * ranks if one has no room, or has registered other state than rank 0.
   */
  public void prepare(Communicator all, int rank, int ranks) {
    AllOrNone agreement = new AllOrNone(all);
    StringJoiner layouts = new StringJoiner("; ");
    agreement.all(
        () ->
            located(
                all, () -> items.values().forEach(item -> layouts.add(item.prepare(rank, ranks)))));
    requireSame(all, "the computation", computation);
    requireSame(all, "the state", shapes());
    requireSame(all, "the distributions", layouts.toString());
  }

  public void pack(int ranks) {
    items.values().forEach(item -> item.pack(ranks));
  }

  public void move(Move move) {
    items.values().forEach(item -> item.move(move));
  }

  public void commit(Communicator ranks) {
    items.values().forEach(item -> item.commit(ranks));
    settle(ranks);
  }

  public void discard() {
    items.values().forEach(Item::discard);
  }

  /** Writes what a checkpoint begins with. */
  public void describe(FrameWriter file) throws IOException {
    file.writeText(computation);
    file.writeText(shapes());
  }

  /** Refuses a checkpoint that begins with another description. */
  public void recognize(FrameReader file) throws IOException {
    expect(file, "it belongs to", computation);
    expect(file, "it holds", shapes());
  }

  public void save(Saving out) {
    items.values().forEach(item -> item.save(out));
  }

  public void restore(Loading in) {
    items.values().forEach(item -> item.restore(in));
    settle(in.ranks());
  }

  private void settle(Communicator ranks) {
    items.values().forEach(item -> item.settle(ranks));
  }

  private <I extends Item> I add(String name, I item) {
    if (items.putIfAbsent(name, item) != null) {
      throw new MpiException(Kind.ARGUMENT, "\"" + name + "\" is registered already");
    }
    return item;
  }

  private String shapes() {
    StringJoiner shapes = new StringJoiner(", ");
    for (Map.Entry<String, Item> item : items.entrySet()) {
      shapes.add(item.getKey() + ": " + item.getValue().shape());
    }
    return shapes.toString();
  }

  private static void expect(FrameReader file, String verb, String own) throws IOException {
    String stored = file.readText();
    if (!stored.equals(own)) {
      throw new IOException(verb + " \"" + stored + "\", not \"" + own + "\"");
    }
  }

  private static void requireSame(Communicator all, String what, String own) {
    byte[] told = all.allGatherVarying((all.rank() == 0 ? own : "").getBytes(UTF_8));
    String first = new String(told, UTF_8);
    Runnable comparison =
        () -> {
          if (!first.equals(own)) {
            throw new MpiException(
                Kind.ARGUMENT, "it has %s \"%s\", but rank 0 \"%s\"".formatted(what, own, first));
          }
        };
    new AllOrNone(all).all(() -> located(all, comparison));
  }

  private static void located(Communicator all, Runnable step) {
    try {
      step.run();
    } catch (MpiException e) {
      String where = "rank " + all.rank() + " on " + all.hostName(all.rank()) + ": ";
      throw new MpiException(e.kind(), where + e.getMessage(), e);
    }
  }
}
