package jmpi.miniapps.minimd;

import java.util.Arrays;

/**
 * This rank's atoms, followed by its ghosts: copies of the atoms just outside its brick. Each array
 * holds x, y and z of one atom after another, and is replaced when it must grow.
 */
final class Atoms {
  /** Has a spare value at its end, so that four can be loaded at any atom. */
  double[] position;

  /** Has four values an atom, the last unused, so that no two atoms' vectors overlap. */
  double[] force;

  /** Ghosts have none. */
  double[] velocity;

  int own;
  int ghosts;

  Atoms(int expectedOwn, int expectedGhosts) {
    velocity = new double[3 * expectedOwn];
    position = new double[3 * (expectedOwn + expectedGhosts) + 1];
    force = new double[4 * (expectedOwn + expectedGhosts)];
  }

  /** A size for a growing array, with some room to spare. */
  static int roomFor(int count) {
    return count + count / 16 + 16;
  }

  int all() {
    return own + ghosts;
  }

  /** Makes room for the position and force of this many atoms and ghosts. */
  void reserve(int count) {
    if (4 * count > force.length) {
      position = Arrays.copyOf(position, 3 * roomFor(count) + 1);
      force = new double[4 * roomFor(count)];
    }
  }

  /** Adds an atom whose position and velocity are six values from {@code at}. Needs no ghosts. */
  void add(double[] state, int at) {
    reserve(own + 1);
    if (3 * own == velocity.length) {
      velocity = Arrays.copyOf(velocity, 3 * roomFor(own));
    }
    System.arraycopy(state, at, position, 3 * own, 3);
    System.arraycopy(state, at + 3, velocity, 3 * own, 3);
    own++;
  }

  /** Takes an atom out, as six values from {@code at}, and gives its number to the last one. */
  void remove(int atom, double[] state, int at) {
    System.arraycopy(position, 3 * atom, state, at, 3);
    System.arraycopy(velocity, 3 * atom, state, at + 3, 3);
    own--;
    System.arraycopy(position, 3 * own, position, 3 * atom, 3);
    System.arraycopy(velocity, 3 * own, velocity, 3 * atom, 3);
  }

  /** Renumbers the atoms: the one that was {@code order[i]} becomes i. Spoils the forces. */
  void reorder(int[] order) {
    reorder(position, order);
    reorder(velocity, order);
  }

  private void reorder(double[] values, int[] order) {
    double[] old = force;
    System.arraycopy(values, 0, old, 0, 3 * own);
    for (int i = 0; i < own; i++) {
      int from = 3 * order[i];
      values[3 * i] = old[from];
      values[3 * i + 1] = old[from + 1];
      values[3 * i + 2] = old[from + 2];
    }
  }

  void clearForces() {
    Arrays.fill(force, 0, 4 * all(), 0);
  }

  /** Changes the velocities by the forces times a factor. */
  void kick(double factor) {
    for (int atom = 0; atom < own; atom++) {
      velocity[3 * atom] += factor * force[4 * atom];
      velocity[3 * atom + 1] += factor * force[4 * atom + 1];
      velocity[3 * atom + 2] += factor * force[4 * atom + 2];
    }
  }

  /** Moves the atoms at their velocities. */
  void drift(double time) {
    for (int i = 0; i < 3 * own; i++) {
      position[i] += time * velocity[i];
    }
  }

  double sumOfSquaredSpeeds() {
    double sum = 0;
    for (int i = 0; i < 3 * own; i++) {
      sum += velocity[i] * velocity[i];
    }
    return sum;
  }
}
