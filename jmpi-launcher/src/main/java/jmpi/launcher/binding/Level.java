package jmpi.launcher.binding;

import java.util.Locale;
import java.util.Optional;

/** A kind of part of a host, to which ranks are mapped or bound. Smaller ones come first. */
public enum Level {
  HWTHREAD,
  CORE,
  L1CACHE,
  L2CACHE,
  L3CACHE,
  NUMA,
  SOCKET,
  NODE;

  /** The kinds, for messages. */
  static final String NAMES = "socket, numa, l3cache, l2cache, l1cache, core, hwthread";

  static Optional<Level> named(String word) {
    // MPICH tells data caches from unified ones, and either is shared by the same CPUs.
    String plain = word.replace("dcache", "cache").replace("ucache", "cache");
    for (Level level : values()) {
      if (abbreviates(plain, level.toString())) {
        return Optional.of(level);
      }
    }
    if (abbreviates(word, "package")) {
      return Optional.of(SOCKET);
    }
    return word.equals("board") || word.equals("machine") ? Optional.of(NODE) : Optional.empty();
  }

  /** Open MPI takes the start of a keyword for the whole, as in {@code l3} or {@code oversub}. */
  static boolean abbreviates(String word, String keyword) {
    return word.length() >= 2 && keyword.startsWith(word);
  }

  boolean isAbove(Level other) {
    return compareTo(other) > 0;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
