/** Tables and plots, and the formats that they are written in. */
@NullMarked
package jmpi.internal.bench.output;

import org.jspecify.annotations.NullMarked;
