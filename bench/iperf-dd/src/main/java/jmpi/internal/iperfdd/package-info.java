/** Disk and network probes, one rank on each host. */
@NullMarked
package jmpi.internal.iperfdd;

import org.jspecify.annotations.NullMarked;
