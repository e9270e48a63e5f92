/** Puts a rank together, from joining its job to leaving it; also ranks with no launcher. */
@NullMarked
package jmpi.internal.runtime;

import org.jspecify.annotations.NullMarked;
