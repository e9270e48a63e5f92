/** Says what a rank and its threads wait for. None of it is loaded before somebody asks. */
@NullMarked
package jmpi.internal.diagnosis;

import org.jspecify.annotations.NullMarked;
