/** Finds the allocation that jmpirun runs in, and starts shells through its scheduler. */
@NullMarked
package jmpi.launcher.scheduler;

import org.jspecify.annotations.NullMarked;
