/** What jmpirun and its agents say to each other, and how. */
@NullMarked
package jmpi.launcher.protocol;

import org.jspecify.annotations.NullMarked;
