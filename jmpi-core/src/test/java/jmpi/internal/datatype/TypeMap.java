package jmpi.internal.datatype;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import jmpi.Datatype;

/** A random type beside its type map, spelled out entry by entry as the MPI standard defines it. */
final class TypeMap {
  record Entry(Datatype primitive, long address) {}

  private static final List<Primitive> PRIMITIVES = List.of(Primitive.values());

  final Datatype type;
  final List<Entry> entries = new ArrayList<>();
  private final List<Long> lowerMarkers = new ArrayList<>();
  private final List<Long> upperMarkers = new ArrayList<>();

  private TypeMap(Datatype type) {
    this.type = type;
  }

  long trueLow() {
    return entries.stream().mapToLong(Entry::address).min().orElse(0);
  }

  long trueHigh() {
    return entries.stream().mapToLong(e -> e.address + e.primitive.size()).max().orElse(0);
  }

  long lowerBound() {
    return lowerMarkers.stream().min(Long::compare).orElse(trueLow());
  }

  long extent() {
    if (!upperMarkers.isEmpty()) {
      return upperMarkers.stream().max(Long::compare).orElseThrow() - lowerBound();
    }
    long alignment = entries.stream().mapToLong(e -> e.primitive.size()).max().orElse(1);
    return Math.ceilDiv(trueHigh() - trueLow(), alignment) * alignment;
  }

  /** The address of each byte of a message of {@code count} elements. */
  long[] addresses(long count) {
    List<Long> all = new ArrayList<>();
    long extent = extent();
    for (long i = 0; i < count; i++) {
      for (Entry entry : entries) {
        for (int b = 0; b < entry.primitive.size(); b++) {
          all.add(i * extent + entry.address + b);
        }
      }
    }
    return all.stream().mapToLong(Long::longValue).toArray();
  }

  private TypeMap addBlock(TypeMap part, long length, long address) {
    long extent = part.extent();
    for (long i = 0; i < length; i++) {
      long shift = address + i * extent;
      part.entries.forEach(e -> entries.add(new Entry(e.primitive, e.address + shift)));
      part.lowerMarkers.forEach(marker -> lowerMarkers.add(marker + shift));
      part.upperMarkers.forEach(marker -> upperMarkers.add(marker + shift));
    }
    return this;
  }

  private TypeMap withBounds(long lowerBound, long extent) {
    lowerMarkers.clear();
    upperMarkers.clear();
    lowerMarkers.add(lowerBound);
    upperMarkers.add(lowerBound + extent);
    return this;
  }

  static TypeMap random(Random random, int depth) {
    if (depth == 0) {
      TypeMap map = new TypeMap(PRIMITIVES.get(random.nextInt(PRIMITIVES.size())));
      map.entries.add(new Entry(map.type, 0));
      return map;
    }
    TypeMap old = random(random, depth - 1);
    int count = smallCount(random);
    return switch (random.nextInt(6)) {
      case 0 -> new TypeMap(Datatype.contiguous(count, old.type)).addBlock(old, count, 0);
      case 1 -> vector(random, count, old);
      case 2 -> indexed(random, count, old);
      case 3 -> struct(random, count, depth);
      case 4 -> subarray(random, old);
      default -> {
        long lowerBound = random.nextInt(-8, 9);
        long extent = random.nextBoolean() ? old.type.size() : random.nextInt(-16, 40);
        yield new TypeMap(Datatype.resized(old.type, lowerBound, extent))
            .addBlock(old, 1, 0)
            .withBounds(lowerBound, extent);
      }
    };
  }

  private static int smallCount(Random random) {
    return random.nextInt(12) == 0 ? 0 : random.nextInt(1, 4);
  }

  private static TypeMap vector(Random random, int count, TypeMap old) {
    int length = smallCount(random);
    boolean inBytes = random.nextBoolean();
    long stride = inBytes ? random.nextInt(-30, 50) : random.nextInt(-3, 6);
    TypeMap map =
        new TypeMap(
            inBytes
                ? Datatype.byteVector(count, length, stride, old.type)
                : Datatype.vector(count, length, stride, old.type));
    for (int i = 0; i < count; i++) {
      map.addBlock(old, length, i * stride * (inBytes ? 1 : old.extent()));
    }
    return map;
  }

  private static TypeMap indexed(Random random, int count, TypeMap old) {
    long[] lengths = random.longs(count, 0, 4).toArray();
    long[] offsets = random.longs(count, -4, 9).toArray();
    boolean inBytes = random.nextBoolean();
    Datatype type;
    if (random.nextBoolean()) {
      Arrays.fill(lengths, 2);
      type =
          inBytes
              ? Datatype.byteIndexed(2, offsets, old.type)
              : Datatype.indexed(2, offsets, old.type);
    } else {
      type =
          inBytes
              ? Datatype.byteIndexed(lengths, offsets, old.type)
              : Datatype.indexed(lengths, offsets, old.type);
    }
    TypeMap map = new TypeMap(type);
    for (int i = 0; i < count; i++) {
      map.addBlock(old, lengths[i], offsets[i] * (inBytes ? 1 : old.extent()));
    }
    return map;
  }

  private static TypeMap struct(Random random, int count, int depth) {
    long[] lengths = random.longs(count, 0, 3).toArray();
    long[] offsets = random.longs(count, -2, 6).map(offset -> offset * 4).toArray();
    List<TypeMap> parts =
        IntStream.range(0, count).mapToObj(_ -> random(random, random.nextInt(depth))).toList();
    Datatype[] types = parts.stream().map(part -> part.type).toArray(Datatype[]::new);
    TypeMap map = new TypeMap(Datatype.struct(lengths, offsets, types));
    for (int i = 0; i < count; i++) {
      map.addBlock(parts.get(i), lengths[i], offsets[i]);
    }
    return map;
  }

  private static TypeMap subarray(Random random, TypeMap old) {
    long[] box = random.longs(2, 1, 3).toArray();
    long[] starts = random.longs(2, 0, 2).toArray();
    long[] sizes = {box[0] + starts[0] + random.nextInt(2), box[1] + starts[1] + random.nextInt(2)};
    boolean rowMajor = random.nextBoolean();
    Datatype.Order order = rowMajor ? Datatype.Order.ROW_MAJOR : Datatype.Order.COLUMN_MAJOR;
    TypeMap map = new TypeMap(Datatype.subarray(sizes, box, starts, order, old.type));
    int slow = rowMajor ? 0 : 1;
    int fast = 1 - slow;
    for (long line = starts[slow]; line < starts[slow] + box[slow]; line++) {
      map.addBlock(old, box[fast], (line * sizes[fast] + starts[fast]) * old.extent());
    }
    return map.withBounds(0, sizes[0] * sizes[1] * old.extent());
  }
}
