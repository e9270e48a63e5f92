/** MPJ Express's devices, of which programs that use {@code mpjdev} need only the name. */
@NullMarked
package xdev;

import org.jspecify.annotations.NullMarked;
