/** Reduction operators, and the loops that apply them. */
@NullMarked
package jmpi.internal.reduction;

import org.jspecify.annotations.NullMarked;
