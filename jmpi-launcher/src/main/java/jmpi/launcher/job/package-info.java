/** A job's life as jmpirun sees it: agents, exchanges, output and the first failure. */
@NullMarked
package jmpi.launcher.job;

import org.jspecify.annotations.NullMarked;
