/** MPJ Express's buffers, as far as packing and unpacking need them. */
@NullMarked
package mpjbuf;

import org.jspecify.annotations.NullMarked;
