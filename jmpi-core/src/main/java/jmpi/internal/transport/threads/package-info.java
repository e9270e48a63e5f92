/** Frames between ranks in one JVM, and from a rank to itself. */
@NullMarked
package jmpi.internal.transport.threads;

import org.jspecify.annotations.NullMarked;
