/** Parallel files: each rank reads and writes through its own handle and view. */
@NullMarked
package jmpi.internal.file;

import org.jspecify.annotations.NullMarked;
