/** The one seam through which checks and profiles see what a program does. */
@NullMarked
package jmpi.internal.observe;

import org.jspecify.annotations.NullMarked;
