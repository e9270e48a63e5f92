package jmpi.internal.bench.results;

import jmpi.internal.text.Text;

/** A column of numbers that a run may have beside its time. */
public enum Measure {
  /** The share of the ranks' time that MPI calls took. */
  MPI_PERCENT,
  /** The whole job, from start to exit. */
  WALL_SECONDS,
  /** The part of the timed region that a miniapp gives to its solver. */
  SOLVER_SECONDS,
  /** How many cores other programs kept busy. */
  OTHER_LOAD,
  /** Of all ranks, in any unit that a series shares, such as cells times steps. */
  WORK;

  private final String column = Text.lower(name());

  /** The name in a file's header. */
  public String column() {
    return column;
  }
}
