/** What the transports share: the place where a rank sleeps. */
@NullMarked
package jmpi.internal.transport;

import org.jspecify.annotations.NullMarked;
