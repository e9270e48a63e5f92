package jmpi.internal.bench.scale;

import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The sizes that a user gave a workload.
 *
 * @param growth the axes along which a weak problem grows; none stands for all
 */
record Sizes(Map<Mode, Size> byMode, Set<Axis> growth) {
  static final Sizes NONE = new Sizes(Map.of(), Set.of());

  Optional<Size> of(Mode mode) {
    return Optional.ofNullable(byMode.get(mode));
  }

  Sizes withBoth(Size size) {
    return new Sizes(Map.of(Mode.STRONG, size, Mode.WEAK, size), growth);
  }

  Set<Axis> growingAxes() {
    return growth.isEmpty() ? Axis.ALL : growth;
  }
}
