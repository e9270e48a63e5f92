package jmpi.miniapps.cloverleaf;

import java.util.List;

/** All that decides the results: the mesh, the states in the order of painting, and the steps. */
record Problem(Mesh mesh, List<State> states, TimeControl control) {}
