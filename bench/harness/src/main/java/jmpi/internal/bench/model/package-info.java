/** The model command: fits the cost of messages, and predicts from it. */
@NullMarked
package jmpi.internal.bench.model;

import org.jspecify.annotations.NullMarked;
