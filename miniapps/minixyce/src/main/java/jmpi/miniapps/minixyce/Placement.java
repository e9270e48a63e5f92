package jmpi.miniapps.minixyce;

import jmpi.miniapps.common.Range;

/**
 * Deals a circuit's unknowns out to the ranks. Nodes go in even blocks. The current of a voltage
 * source or inductor goes with one of its nodes: in blocks of their own, currents would all be on
 * other ranks than their nodes, and every product would move most of the vector.
 *
 * <p>Each rank sees the same devices in the same order, so all work out the same addresses.
 */
final class Placement {
  private final Unknowns unknowns;
  private final int rank;
  private final int ranks;
  private final long[] firstNodes;
  private final int[] sizes;
  private final Range outputColumns;
  private final long[] outputAddresses;
  private long nextSourceColumn;
  private long nextInductorColumn;

  Placement(Unknowns unknowns, int rank, int ranks) {
    this.unknowns = unknowns;
    this.rank = rank;
    this.ranks = ranks;
    firstNodes = new long[ranks];
    sizes = new int[ranks];
    for (int owner = 0; owner < ranks; owner++) {
      Range nodes = Range.share(unknowns.nodes(), ranks, owner);
      firstNodes[owner] = nodes.start();
      sizes[owner] = Math.toIntExact(nodes.length());
    }
    outputColumns = Range.share(unknowns.count(), ranks, rank);
    outputAddresses = new long[Math.toIntExact(outputColumns.length())];
    for (long node = outputColumns.start();
        node < Math.min(outputColumns.end(), unknowns.nodes());
        node++) {
      noteColumn(node, node(node + 1));
    }
    nextSourceColumn = unknowns.nodes();
    nextInductorColumn = unknowns.nodes() + unknowns.voltageSources();
  }

  /** The address of a node's voltage. */
  long node(long number) {
    if (number == Devices.GROUND) {
      return Address.NOWHERE;
    }
    int owner = Range.owner(unknowns.nodes(), ranks, number - 1);
    return Address.of(owner, (int) (number - 1 - firstNodes[owner]));
  }

  /** Places the current of the next voltage source, given the addresses of its nodes. */
  long addVoltageSource(long plus, long minus) {
    return addCurrent(nextSourceColumn++, plus, minus);
  }

  /** Places the current of the next inductor, given the addresses of its nodes. */
  long addInductor(long from, long to) {
    return addCurrent(nextInductorColumn++, from, to);
  }

  private long addCurrent(long column, long first, long second) {
    // The later node, so that branches that fan out from one early node are spread too.
    int owner = Address.rank(Math.max(first, second));
    long address = Address.of(owner, sizes[owner]);
    sizes[owner] = Math.incrementExact(sizes[owner]);
    noteColumn(column, address);
    return address;
  }

  private void noteColumn(long column, long address) {
    if (outputColumns.contains(column)) {
      outputAddresses[(int) (column - outputColumns.start())] = address;
    }
  }

  boolean isMine(long address) {
    return Address.rank(address) == rank;
  }

  /** The number of unknowns that this rank has so far. */
  int rows() {
    return sizes[rank];
  }

  /** The addresses of this rank's even share of the output's columns. */
  long[] outputAddresses() {
    return outputAddresses;
  }
}
