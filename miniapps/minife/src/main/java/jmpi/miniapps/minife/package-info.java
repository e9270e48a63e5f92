/** Steady heat conduction in a cube by finite elements, after Mantevo's miniFE. */
@NullMarked
package jmpi.miniapps.minife;

import org.jspecify.annotations.NullMarked;
