package jmpi.miniapps.minife;

import java.util.ArrayList;
import java.util.List;

/**
 * One rank's part of the mesh on the unit cube. Its own nodes are the rows of its matrix. The
 * columns are those nodes, then the ghosts: the nodes of other ranks that share an element with
 * one, grouped by rank.
 */
final class Mesh {
  /** The most nodes that share an element with a node, itself included. */
  static final int MOST_NEIGHBOURS = 27;

  /**
   * What this rank shares with another.
   *
   * @param border the nodes here that are ghosts there
   * @param ghosts the nodes there that are ghosts here
   * @param firstGhost the column of the first of those
   */
  record Neighbour(int rank, Box border, Box ghosts, int firstGhost) {}

  private final Box allElements;
  private final Box allNodes;
  private final Box nodes;
  private final List<Neighbour> neighbours = new ArrayList<>();
  private final int columns;

  Mesh(Partition partition, int rank) {
    allElements = partition.whole();
    allNodes = allElements.grown(0, 1);
    nodes = partition.nodes(rank);
    int column = rows();
    for (int other = 0; other < partition.boxes().size(); other++) {
      Box theirs = partition.nodes(other);
      Box ghosts = nodes.grown(1, 1).intersection(theirs);
      if (other != rank && !ghosts.isEmpty()) {
        neighbours.add(
            new Neighbour(other, theirs.grown(1, 1).intersection(nodes), ghosts, column));
        column += (int) ghosts.count();
      }
    }
    columns = column;
  }

  Box allNodes() {
    return allNodes;
  }

  Box nodes() {
    return nodes;
  }

  Box nodesAndGhosts() {
    return nodes.grown(1, 1).intersection(allNodes);
  }

  /** The elements that touch a node of this rank. Those on a border are computed on both sides. */
  Box elements() {
    return nodes.grown(1, 0).intersection(allElements);
  }

  List<Neighbour> neighbours() {
    return neighbours;
  }

  int rows() {
    return (int) nodes.count();
  }

  int columns() {
    return columns;
  }

  /** Where a layer of nodes lies along an axis, from 0 to 1. */
  double coordinate(int axis, int layer) {
    return (double) layer / allElements.high(axis);
  }

  /** The column of a node or a ghost. */
  int column(int x, int y, int z) {
    return nodes.contains(x, y, z) ? nodes.index(x, y, z) : ghostColumn(x, y, z);
  }

  private int ghostColumn(int x, int y, int z) {
    for (int i = 0; ; i++) {
      Neighbour neighbour = neighbours.get(i);
      if (neighbour.ghosts().contains(x, y, z)) {
        return neighbour.firstGhost() + neighbour.ghosts().index(x, y, z);
      }
    }
  }

  /** Lists the columns of the nodes that share an element with a node, and counts them. */
  int connected(int x, int y, int z, int[] into) {
    int count = 0;
    for (int k = z - 1; k <= z + 1; k++) {
      for (int j = y - 1; j <= y + 1; j++) {
        if (nodes.contains(x - 1, j, k) && x + 1 < nodes.x1()) {
          int middle = nodes.index(x, j, k);
          into[count++] = middle - 1;
          into[count++] = middle;
          into[count++] = middle + 1;
        } else {
          count = connectedAtEdge(x, j, k, into, count);
        }
      }
    }
    return count;
  }

  private int connectedAtEdge(int x, int y, int z, int[] into, int count) {
    for (int i = x - 1; i <= x + 1; i++) {
      if (allNodes.contains(i, y, z)) {
        into[count++] = column(i, y, z);
      }
    }
    return count;
  }
}
