package jmpi.internal.datatype;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.LongStream;
import jmpi.Datatype;
import jmpi.internal.datatype.DerivedType.Markers;

/**
 * A datatype as numbers, to tell another rank of the same job; it is never stored. A primitive is
 * its ordinal alone. A derived type is its bounds, its pair, and then its shapes, each after its
 * parts, which it names by their place in the list.
 */
@SuppressWarnings("EnumOrdinal") // All ranks of a job run one build.
public final class TypeCodec {
  private static final long NONE = -1;
  private static final int HEADER = 5;
  private static final int RUN = 0;
  private static final int REPEAT = 1;
  private static final int SEQUENCE = 2;

  private final LongStream.Builder out = LongStream.builder();
  private final IdentityHashMap<Shape, Integer> places = new IdentityHashMap<>();

  private TypeCodec() {}

  public static long[] encode(Datatype type) {
    if (type instanceof Primitive primitive) {
      return new long[] {primitive.ordinal()};
    }
    DerivedType derived = (DerivedType) type;
    TypeCodec codec = new TypeCodec();
    ValueIndex pair = derived.pair;
    codec.out.add(derived.markers == null ? NONE : 0);
    codec.out.add(derived.lowerBound()).add(derived.lowerBound() + derived.extent());
    codec.out.add(pair == null ? NONE : pair.value().ordinal());
    codec.out.add(pair == null ? NONE : pair.index().ordinal());
    codec.write(derived.shape);
    return codec.out.build().toArray();
  }

  public static Datatype decode(long[] code) {
    if (code.length == 1) {
      return primitive(code[0]);
    }
    Markers markers = code[0] == NONE ? null : new Markers(code[1], code[2]);
    ValueIndex pair =
        code[3] == NONE ? null : new ValueIndex(primitive(code[3]), primitive(code[4]));
    List<Shape> shapes = new ArrayList<>();
    int at = HEADER;
    while (at < code.length) {
      long kind = code[at++];
      long count = code[at++];
      if (kind == RUN) {
        shapes.add(new Run(primitive(code[at++]), count));
      } else if (kind == REPEAT) {
        long stride = code[at++];
        shapes.add(Repeat.of(count, stride, shapes.get((int) code[at++])));
      } else {
        long[] addresses = new long[(int) count];
        Shape[] parts = new Shape[addresses.length];
        for (int i = 0; i < parts.length; i++) {
          addresses[i] = code[at++];
          parts[i] = shapes.get((int) code[at++]);
        }
        shapes.add(Sequence.of(addresses, parts));
      }
    }
    return new DerivedType("derived", shapes.getLast(), markers, pair);
  }

  /** Writes a shape unless it has been written, and gives its place. */
  private int write(Shape shape) {
    Integer known = places.get(shape);
    if (known != null) {
      return known;
    }
    switch (shape) {
      case Run run -> out.add(RUN).add(run.primitives).add(run.primitive.ordinal());
      case Repeat repeat -> {
        int part = write(repeat.part);
        out.add(REPEAT).add(repeat.count).add(repeat.stride).add(part);
      }
      case Sequence sequence -> {
        int[] parts = new int[sequence.parts.length];
        for (int i = 0; i < parts.length; i++) {
          parts[i] = write(sequence.parts[i]);
        }
        out.add(SEQUENCE).add(parts.length);
        for (int i = 0; i < parts.length; i++) {
          out.add(sequence.addresses[i]).add(parts[i]);
        }
      }
    }
    int place = places.size();
    places.put(shape, place);
    return place;
  }

  private static Primitive primitive(long ordinal) {
    return Primitive.values()[(int) ordinal];
  }
}
