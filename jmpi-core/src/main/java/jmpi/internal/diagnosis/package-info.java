/** Tells jmpirun what a rank waits for. None of it is loaded before jmpirun asks. */
@NullMarked
package jmpi.internal.diagnosis;

import org.jspecify.annotations.NullMarked;
