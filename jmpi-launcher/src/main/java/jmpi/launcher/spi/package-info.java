/** What the job's life cycle and the ways of reaching hosts know of each other. */
@NullMarked
package jmpi.launcher.spi;

import org.jspecify.annotations.NullMarked;
