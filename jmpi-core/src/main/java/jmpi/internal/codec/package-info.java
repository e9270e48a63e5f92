/**
 * Turns records and other objects into bytes, and back into only the types that a receiver named.
 */
@NullMarked
package jmpi.internal.codec;

import org.jspecify.annotations.NullMarked;
