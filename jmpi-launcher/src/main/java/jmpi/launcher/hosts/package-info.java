/** Decides which hosts a job has, how they are reached and where each rank runs. */
@NullMarked
package jmpi.launcher.hosts;

import org.jspecify.annotations.NullMarked;
