/** The task pool, which is built on the public API alone. */
@NullMarked
package jmpi.internal.pool;

import org.jspecify.annotations.NullMarked;
