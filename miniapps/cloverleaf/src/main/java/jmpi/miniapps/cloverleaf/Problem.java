package jmpi.miniapps.cloverleaf;

import java.util.List;

/**
 * All that decides the results: the mesh, the states in the order of painting, and the steps.
 *
 * <p>It and its parts spell their text out, since checkpoints are named by it, and a record's own
 * {@code toString} and {@code equals} take a tenth of a second to link.
 */
record Problem(Mesh mesh, List<State> states, TimeControl control) {
  @Override
  public String toString() {
    return "Problem[mesh=%s, states=%s, control=%s]".formatted(mesh, states, control);
  }
}
