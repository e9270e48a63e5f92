package jmpi.internal.state;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import jmpi.CartesianTopology;
import jmpi.Communicator;
import jmpi.DistributedArray;
import jmpi.Distribution;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.checkpoint.Loading;
import jmpi.internal.checkpoint.Saving;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link DistributedArray}. */
public final class ArrayItem<A> implements DistributedArray<A>, Item {
  private static final int SLAB_BYTES = 4 << 20;

  private record Prepared(Partition partition, LocalArray array) {}

  /** What this rank holds between two resizes. */
  private static final class Part {
    final Communicator ranks;
    final Partition partition;
    final Share[] shares;
    LocalArray array;
    @Nullable HaloExchange halos;

    Part(Communicator ranks, Prepared prepared) {
      this.ranks = ranks;
      partition = prepared.partition;
      shares = partition.shares(ranks.rank());
      array = prepared.array;
    }
  }

  private final String name;
  private final Class<A> type;
  private final Element element;
  private final boolean nested;
  private final List<Cut> cuts;
  private final IntFunction<int[]> grid;
  private @Nullable Part part;
  private @Nullable Prepared prepared;

  ArrayItem(
      String name, Class<A> type, @Nullable IntFunction<int[]> grid, Distribution[] dimensions) {
    this.name = name;
    this.type = type;
    this.cuts = Arrays.stream(dimensions).map(Cut.class::cast).toList();
    this.grid = grid != null ? grid : this::balancedGrid;
    Class<?> cell = type;
    int depth = 0;
    for (; cell.isArray(); depth++) {
      cell = cell.getComponentType();
    }
    if (cuts.isEmpty()) {
      throw error(Kind.ARGUMENT, "needs at least one dimension");
    }
    if (!cell.isPrimitive() || (depth != 1 && depth != cuts.size())) {
      throw error(
          Kind.TYPE,
          "cannot be a %s: with %d dimensions it needs a primitive array, flat or nested that deep"
              .formatted(type.getSimpleName(), cuts.size()));
    }
    element = new Element(cell);
    nested = depth > 1;
  }

  @Override
  public A local() {
    return type.cast(part().array.array());
  }

  @Override
  public void setLocal(A array) {
    Part own = part();
    if (!own.array.hasShapeOf(type.cast(array))) {
      throw error(Kind.ARGUMENT, "needs a local array of the shape " + own.array.shape());
    }
    own.array = own.array.with(array);
  }

  @Override
  public int localLength(int dimension) {
    return (int) share(dimension).localLength();
  }

  @Override
  public int ownedCount(int dimension) {
    return (int) share(dimension).ownedCount();
  }

  @Override
  public long globalIndex(int dimension, int localIndex) {
    if (localIndex < 0 || localIndex >= localLength(dimension)) {
      throw error(
          Kind.ARGUMENT, "has no local index " + localIndex + " of " + localLength(dimension));
    }
    return share(dimension).globalIndex(localIndex);
  }

  @Override
  public void exchangeHalos() {
    Part own = part();
    if (own.halos == null) {
      own.halos = new HaloExchange(own.ranks, own.partition, element);
    }
    own.halos.run(own.array);
  }

  @Override
  public String shape() {
    return cuts.stream()
        .map(Cut::shape)
        .collect(Collectors.joining("", element.type().getName(), ""));
  }

  @Override
  public String prepare(int rank, int ranks) {
    Partition partition = partition(ranks);
    // The first rank's part is the longest, and peers count in ints too.
    long[] longest = partition.localLengths(0);
    if (!LocalArray.canHold(longest, nested)) {
      throw error(
          Kind.ARGUMENT,
          "on %d ranks has parts of %s cells, which no %s can hold"
              .formatted(ranks, Arrays.toString(longest), type.getSimpleName()));
    }
    prepared = new Prepared(partition, allocate(partition.localLengths(rank)));
    return partition.toString();
  }

  private LocalArray allocate(long[] lengths) {
    double bytes = Arrays.stream(lengths).asDoubleStream().reduce(element.bytes(), (a, b) -> a * b);
    try {
      if (bytes < (double) Runtime.getRuntime().maxMemory()) {
        return LocalArray.allocate(element, lengths, nested);
      }
    } catch (OutOfMemoryError reportedBelow) {
      // Nothing else was lost: the job can go on at its present size.
    }
    throw error(
        Kind.BUFFER,
        "needs %.0f MiB, for which the heap has no room (jmpirun -J-Xmx<size>)"
            .formatted(bytes / (1 << 20)));
  }

  @Override
  public void move(Move move) {
    Prepared next = prepared();
    Partition old = part != null ? part.partition : partition(move.oldSize());
    // A rank that joins owns nothing, so its source is never read.
    LocalArray source = part != null ? part.array : next.array;
    transfer(move.both())
        .run(old::owned, source, rank -> next.partition.held(move.newRank(rank)), next.array);
  }

  @Override
  public void commit(Communicator ranks) {
    part = new Part(ranks, prepared());
    prepared = null;
  }

  @Override
  public void discard() {
    prepared = null;
  }

  @Override
  public void save(Saving out) {
    Part own = part();
    Staging staging = new Staging(own.ranks);
    for (long n = 0; n < staging.slabs.count(); n++) {
      long slab = n;
      staging.transfer.run(
          own.partition::owned, own.array, rank -> staging.slabs.of(slab, rank), staging.cells);
      int count = staging.slabs.cells(slab);
      out.write(
          file -> {
            Element.data(staging.cells.array(), count).copyTo(element.stored(staging.bytes, count));
            file.write(staging.bytes, count * element.bytes());
          });
    }
  }

  @Override
  public void restore(Loading in) {
    Part own = part();
    Staging staging = new Staging(own.ranks);
    for (long n = 0; n < staging.slabs.count(); n++) {
      long slab = n;
      int count = staging.slabs.cells(slab);
      in.read(
          file -> {
            file.read(staging.bytes, count * element.bytes());
            element.stored(staging.bytes, count).copyTo(Element.data(staging.cells.array(), count));
          });
      staging.transfer.run(
          rank -> staging.slabs.of(slab, rank), staging.cells, own.partition::held, own.array);
    }
  }

  /** Rank 0's room for one slab on its way to or from the file. */
  private final class Staging {
    final Slabs slabs = new Slabs(cuts, SLAB_BYTES / element.bytes());
    final Transfer transfer;
    final LocalArray cells;
    final byte[] bytes;

    Staging(Communicator ranks) {
      boolean first = ranks.rank() == 0;
      transfer = transfer(ranks);
      cells = LocalArray.allocate(element, first ? slabs.shape() : new long[cuts.size()], false);
      bytes = new byte[first ? slabs.mostCells() * element.bytes() : 0];
    }
  }

  private Transfer transfer(Communicator ranks) {
    return new Transfer(
        ranks, element, cuts.stream().mapToDouble(Cut::extent).reduce(1, (a, b) -> a * b));
  }

  private Partition partition(int ranks) {
    try {
      return new Partition(cuts, grid.apply(ranks), ranks);
    } catch (RuntimeException e) {
      throw new MpiException(
          Kind.ARGUMENT, "the array \"" + name + "\" has no grid: " + e.getMessage(), e);
    }
  }

  private int[] balancedGrid(int ranks) {
    int[] fixed = cuts.stream().mapToInt(cut -> cut.shared() ? 0 : 1).toArray();
    return cuts.stream().anyMatch(Cut::shared) ? CartesianTopology.balance(ranks, fixed) : fixed;
  }

  private Share share(int dimension) {
    if (dimension < 0 || dimension >= cuts.size()) {
      throw error(Kind.ARGUMENT, "has no dimension " + dimension + " of " + cuts.size());
    }
    return part().shares[dimension];
  }

  private Part part() {
    if (part == null) {
      throw error(
          Kind.STATE, "has no cells before the first safe point; call it at the top of the loop");
    }
    return part;
  }

  private Prepared prepared() {
    if (prepared == null) {
      throw new IllegalStateException(name + " was not prepared");
    }
    return prepared;
  }

  private MpiException error(Kind kind, String what) {
    return new MpiException(kind, "the array \"" + name + "\" " + what);
  }
}
