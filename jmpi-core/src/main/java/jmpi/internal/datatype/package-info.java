/** Users' memory seen as a stream of packed bytes. */
@NullMarked
package jmpi.internal.datatype;

import org.jspecify.annotations.NullMarked;
