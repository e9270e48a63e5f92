/** The point-to-point calls and their requests, on top of the engine. */
@NullMarked
package jmpi.internal.messaging;

import org.jspecify.annotations.NullMarked;
