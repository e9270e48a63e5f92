/** Starts jobs and other commands, and finds out what they run on. */
@NullMarked
package jmpi.internal.bench.launch;

import org.jspecify.annotations.NullMarked;
