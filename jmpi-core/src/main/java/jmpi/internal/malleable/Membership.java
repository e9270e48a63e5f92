package jmpi.internal.malleable;

import jmpi.Communicator;

/**
 * The job's ranks between two resizes.
 *
 * @param world the program's communicator
 * @param own the library's, of the same ranks
 */
record Membership(Communicator world, Communicator own) {
  /**
   * A program that goes on using an old world then gets an error, and not a wrong sum or a hang.
   */
  void close() {
    own.close();
    world.close();
  }
}
