/** What the queue knows and decides. It does no I/O and reads no clock. */
@NullMarked
package jmpi.queue.core;

import org.jspecify.annotations.NullMarked;
