/** What a close must know: what is still open, and whether an exception is the reason for it. */
@NullMarked
package jmpi.internal.closing;

import org.jspecify.annotations.NullMarked;
