/** Trains an image classifier across ranks. */
@NullMarked
package jmpi.miniapps.train;

import org.jspecify.annotations.NullMarked;
