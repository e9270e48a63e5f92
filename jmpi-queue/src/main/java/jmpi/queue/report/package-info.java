/** A queue's state as tables, JSON and a chart. */
@NullMarked
package jmpi.queue.report;

import org.jspecify.annotations.NullMarked;
