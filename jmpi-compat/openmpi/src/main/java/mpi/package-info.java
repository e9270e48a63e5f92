/**
 * Open MPI's Java API, on jmpi. A buffer is an array of primitives, or a NIO buffer from index 0.
 */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
