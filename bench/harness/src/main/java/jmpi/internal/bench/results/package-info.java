/** The results file: one row for each run. */
@NullMarked
package jmpi.internal.bench.results;

import org.jspecify.annotations.NullMarked;
