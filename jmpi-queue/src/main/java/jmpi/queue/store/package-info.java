/** The queue's folder, and the journal in it. */
@NullMarked
package jmpi.queue.store;

import org.jspecify.annotations.NullMarked;
