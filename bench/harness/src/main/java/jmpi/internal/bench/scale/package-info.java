/** The scale command: plans a study, runs it, and checks each result. */
@NullMarked
package jmpi.internal.bench.scale;

import org.jspecify.annotations.NullMarked;
