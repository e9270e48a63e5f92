/** A program's registered state: how it is cut among ranks, moved, saved and restored. */
@NullMarked
package jmpi.internal.state;

import org.jspecify.annotations.NullMarked;
