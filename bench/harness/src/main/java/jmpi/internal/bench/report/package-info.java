/** Statistics of results files: the report and compare commands. */
@NullMarked
package jmpi.internal.bench.report;

import org.jspecify.annotations.NullMarked;
