/** Grids and graphs of ranks. */
@NullMarked
package jmpi.internal.topology;

import org.jspecify.annotations.NullMarked;
