/**
 * The whole public API of jmpi; start at {@link jmpi.Mpi}. Its interfaces gain methods in later
 * releases, so implement only those marked as functional.
 */
@NullMarked
package jmpi;

import org.jspecify.annotations.NullMarked;
