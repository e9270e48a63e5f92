/** Pairs messages with receives, in MPI's order and in constant time. */
@NullMarked
package jmpi.internal.matching;

import org.jspecify.annotations.NullMarked;
