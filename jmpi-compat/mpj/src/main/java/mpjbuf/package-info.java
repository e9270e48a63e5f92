/** MPJ Express's buffers. */
@NullMarked
package mpjbuf;

import org.jspecify.annotations.NullMarked;
