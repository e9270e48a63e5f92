/** One-sided windows: each access is a message, which its target's engine serves by itself. */
@NullMarked
package jmpi.internal.window;

import org.jspecify.annotations.NullMarked;
