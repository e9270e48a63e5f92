/** {@code jmpirun list} and {@code jmpirun resize}, and how they reach running jobs. */
@NullMarked
package jmpi.launcher.control;

import org.jspecify.annotations.NullMarked;
