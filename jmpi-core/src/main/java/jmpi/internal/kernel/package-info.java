/**
 * Ordered bytes between numbered peers: matching, the eager and rendezvous protocols, flow control
 * and waiting. It knows nothing of ranks, datatypes or communicators, and imports only the JDK.
 *
 * <p>The interpreter runs a short message's path thousands of times before the JIT does, and every
 * call on it costs time to interpret and to compile. So that path reads fields and not getters, and
 * whatever is not a short contiguous message leaves it through one call.
 */
@NullMarked
package jmpi.internal.kernel;

import org.jspecify.annotations.NullMarked;
