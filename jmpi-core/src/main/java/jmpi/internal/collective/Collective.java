package jmpi.internal.collective;

import java.util.Locale;

/** The kinds of collective. */
public enum Collective {
  BARRIER,
  BROADCAST,
  REDUCE,
  ALL_REDUCE,
  GATHER,
  GATHER_VARYING,
  SCATTER,
  SCATTER_VARYING,
  ALL_GATHER,
  ALL_GATHER_VARYING,
  ALL_TO_ALL,
  ALL_TO_ALL_VARYING,
  REDUCE_SCATTER,
  REDUCE_SCATTER_VARYING,
  SCAN,
  EXCLUSIVE_SCAN;

  private final String title = name().toLowerCase(Locale.ROOT).replace('_', '-');

  public boolean hasRoot() {
    return switch (this) {
      case BROADCAST, REDUCE, GATHER, GATHER_VARYING, SCATTER, SCATTER_VARYING -> true;
      default -> false;
    };
  }

  public boolean isVarying() {
    return title.endsWith("varying");
  }

  boolean reduces() {
    return switch (this) {
      case REDUCE, ALL_REDUCE, REDUCE_SCATTER, REDUCE_SCATTER_VARYING, SCAN, EXCLUSIVE_SCAN -> true;
      default -> false;
    };
  }

  @Override
  public String toString() {
    return title;
  }
}
