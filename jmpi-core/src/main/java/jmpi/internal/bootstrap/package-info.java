/** How a rank learns of its job, and its control channel to the agent that started it. */
@NullMarked
package jmpi.internal.bootstrap;

import org.jspecify.annotations.NullMarked;
