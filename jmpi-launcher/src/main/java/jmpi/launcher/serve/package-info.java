/** {@code jmpirun serve}: an SSH server for hosts and images that have none. */
@NullMarked
package jmpi.launcher.serve;

import org.jspecify.annotations.NullMarked;
