/** A rank's progress engine: the eager and rendezvous protocols, flow control and waiting. */
@NullMarked
package jmpi.internal.engine;

import org.jspecify.annotations.NullMarked;
