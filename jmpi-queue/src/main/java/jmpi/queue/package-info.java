/** The command {@code jmpiq}; docs/queue.md and docs/power.md are its manual. */
@NullMarked
package jmpi.queue;

import org.jspecify.annotations.NullMarked;
