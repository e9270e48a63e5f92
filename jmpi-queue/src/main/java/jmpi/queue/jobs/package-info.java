/** A job as a jmpirun process. */
@NullMarked
package jmpi.queue.jobs;

import org.jspecify.annotations.NullMarked;
