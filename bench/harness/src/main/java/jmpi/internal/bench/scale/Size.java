package jmpi.internal.bench.scale;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/** A problem's whole length along each of one to three axes. */
record Size(List<Long> sides) {
  static Size of(long... sides) {
    return new Size(Arrays.stream(sides).boxed().toList());
  }

  static Size parse(String text) {
    String compact = text.replaceAll("[\\h_]", "").replaceAll("[X×*]", "x");
    if (!compact.matches("[1-9]\\d{0,14}(x[1-9]\\d{0,14}){0,2}")) {
      throw CommandException.badInput("'%s' is no size such as 100000, 960x960 or 96x96x80", text);
    }
    return new Size(Arrays.stream(compact.split("x", -1)).map(Long::valueOf).toList());
  }

  long side(int axis) {
    return sides.get(axis);
  }

  double volume() {
    return sides.stream().mapToDouble(side -> side).reduce(1, (a, b) -> a * b);
  }

  /** The same as {@link #times(double, long)}, but only the given axes change. */
  Size times(double factor, long shortestSide, Set<Axis> along) {
    List<Integer> axes =
        along.stream().map(Axis::index).filter(axis -> axis < sides.size()).sorted().toList();
    if (axes.isEmpty()) {
      throw CommandException.badInput(
          "the size %s has no axis %s to grow along", this, Text.lower(Text.list(along)));
    }
    Size grown = new Size(axes.stream().map(this::side).toList()).times(factor, shortestSide);
    List<Long> all = new ArrayList<>(sides);
    for (int i = 0; i < axes.size(); i++) {
      all.set(axes.get(i), grown.side(i));
    }
    return new Size(all);
  }

  /** The whole sizes of nearly this shape whose volume is nearest to {@code factor} times ours. */
  Size times(double factor, long shortestSide) {
    if (factor == 1) {
      return this;
    }
    double target = volume() * factor;
    // Each bit picks floor or ceiling for one axis.
    return IntStream.range(0, 1 << sides.size())
        .mapToObj(roundings -> rounded(target, roundings, shortestSide))
        .min(Comparator.comparingDouble(size -> Math.abs(size.volume() - target)))
        .orElseThrow();
  }

  /** Rounds the shortest sides first, so that the longer ones can make up for the error. */
  private Size rounded(double target, int roundings, long shortestSide) {
    List<Integer> axes =
        IntStream.range(0, sides.size())
            .boxed()
            .sorted(Comparator.comparingLong(this::side))
            .toList();
    long[] result = new long[sides.size()];
    double missing = target / volume();
    for (int i = 0; i < result.length; i++) {
      int axis = axes.get(i);
      double exact = side(axis) * Math.pow(missing, 1.0 / (result.length - i));
      double whole = (roundings >> i & 1) == 0 ? Math.floor(exact + 1e-6) : Math.ceil(exact - 1e-6);
      result[axis] = Math.max(shortestSide, (long) whole);
      missing *= (double) side(axis) / result[axis];
    }
    return of(result);
  }

  @Override
  public String toString() {
    return sides.stream().map(String::valueOf).collect(Collectors.joining("x"));
  }
}
