/** Queues MpiJobs, runs each once, and reports how it went. */
@NullMarked
package jmpi.operator.job;

import org.jspecify.annotations.NullMarked;
