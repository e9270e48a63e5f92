/** What the transports share: where a rank listens, and where it sleeps. */
@NullMarked
package jmpi.internal.transport;

import org.jspecify.annotations.NullMarked;
