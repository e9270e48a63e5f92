/** Runs all ranks' schedules without any rank, to check them or to predict their time. */
@NullMarked
package jmpi.internal.schedule.simulation;

import org.jspecify.annotations.NullMarked;
