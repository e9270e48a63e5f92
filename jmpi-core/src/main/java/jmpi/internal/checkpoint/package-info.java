/** The checkpoint file: checksummed frames, replaced atomically. */
@NullMarked
package jmpi.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
