/** jmpirun's half of the observer seam: what ranks report, and what they are asked. */
@NullMarked
package jmpi.launcher.observe;

import org.jspecify.annotations.NullMarked;
