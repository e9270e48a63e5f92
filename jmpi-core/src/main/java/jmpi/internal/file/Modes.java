package jmpi.internal.file;

import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import jmpi.ParallelFile.Mode;

/** What a set of modes means. */
final class Modes {
  private Modes() {}

  static Set<Mode> of(Mode[] asked) {
    Set<Mode> modes = EnumSet.noneOf(Mode.class);
    Collections.addAll(modes, asked);
    if (!modes.contains(Mode.WRITE)) {
      modes.add(Mode.READ);
    }
    return modes;
  }

  /** A number that differs for different sets. */
  @SuppressWarnings("EnumOrdinal") // All ranks of a job run one build.
  static long code(Set<Mode> modes) {
    return modes.stream().mapToLong(mode -> 1L << mode.ordinal()).sum();
  }

  static boolean creates(Set<Mode> modes) {
    return modes.contains(Mode.CREATE) || modes.contains(Mode.CREATE_NEW);
  }

  /** The options of one rank's handle, which either makes the file or finds it made. */
  static Set<StandardOpenOption> options(Set<Mode> modes, boolean creates) {
    Set<StandardOpenOption> options = EnumSet.noneOf(StandardOpenOption.class);
    if (modes.contains(Mode.READ)) {
      options.add(StandardOpenOption.READ);
    }
    if (modes.contains(Mode.WRITE)) {
      options.add(StandardOpenOption.WRITE);
    }
    if (creates) {
      boolean mustBeNew = modes.contains(Mode.CREATE_NEW);
      options.add(mustBeNew ? StandardOpenOption.CREATE_NEW : StandardOpenOption.CREATE);
    }
    return options;
  }
}
