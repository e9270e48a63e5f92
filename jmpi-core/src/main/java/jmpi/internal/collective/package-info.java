/** Runs the schedules of collectives on the engine: blocking, nonblocking and persistent. */
@NullMarked
package jmpi.internal.collective;

import org.jspecify.annotations.NullMarked;
