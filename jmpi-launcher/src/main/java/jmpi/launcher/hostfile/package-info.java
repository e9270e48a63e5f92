/** Reads lists of hosts, in the formats of other MPI launchers and of schedulers. */
@NullMarked
package jmpi.launcher.hostfile;

import org.jspecify.annotations.NullMarked;
