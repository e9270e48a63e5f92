/** The steady temperature of a square plate by Jacobi's iteration, as a malleable job. */
@NullMarked
package jmpi.miniapps.laplace;

import org.jspecify.annotations.NullMarked;
