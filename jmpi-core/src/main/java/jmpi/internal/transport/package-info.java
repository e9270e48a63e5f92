/** What a transport is: ordered frames between two ranks, with no idea of tags or collectives. */
@NullMarked
package jmpi.internal.transport;

import org.jspecify.annotations.NullMarked;
