/** A rank's life, from wiring its transports to closing, and its communicators. */
@NullMarked
package jmpi.internal.runtime;

import org.jspecify.annotations.NullMarked;
