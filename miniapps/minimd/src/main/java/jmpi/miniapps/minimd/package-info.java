/** Molecular dynamics with short-range forces in a periodic box, after Mantevo's miniMD. */
@NullMarked
package jmpi.miniapps.minimd;

import org.jspecify.annotations.NullMarked;
