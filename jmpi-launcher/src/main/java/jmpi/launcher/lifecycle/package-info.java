/**
 * A job's life as a state machine: {@link jmpi.launcher.lifecycle.JobMachine} turns an event and
 * the time into effects. Nothing here reads a clock, starts a thread or does I/O.
 */
@NullMarked
package jmpi.launcher.lifecycle;

import org.jspecify.annotations.NullMarked;
