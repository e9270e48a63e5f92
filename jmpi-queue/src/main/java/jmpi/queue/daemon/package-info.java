/** Drives the scheduler with real jobs and hosts, and answers the commands and the page. */
@NullMarked
package jmpi.queue.daemon;

import org.jspecify.annotations.NullMarked;
