package jmpi.miniapps.minixyce;

/**
 * What a circuit is solved for, in the order of the output's columns: the voltage of each node, the
 * current of each voltage source, and that of each inductor.
 */
record Unknowns(long nodes, long voltageSources, long inductors) {
  long count() {
    return nodes + voltageSources + inductors;
  }

  /** The heading of a column, counted from 0. */
  String name(long column) {
    return column < nodes ? "V" + (column + 1) : "I" + (column + 1 - nodes);
  }
}
