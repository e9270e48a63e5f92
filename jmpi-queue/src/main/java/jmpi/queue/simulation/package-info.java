/** Drives the scheduler with modelled jobs and hosts, on a virtual clock. */
@NullMarked
package jmpi.queue.simulation;

import org.jspecify.annotations.NullMarked;
