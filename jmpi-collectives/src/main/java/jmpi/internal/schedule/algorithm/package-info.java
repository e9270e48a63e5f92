/** The collective algorithms, one a file, and the rule that picks among them. */
@NullMarked
package jmpi.internal.schedule.algorithm;

import org.jspecify.annotations.NullMarked;
