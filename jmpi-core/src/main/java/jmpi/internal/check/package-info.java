/** The observer behind {@code --check}. The engine's lock guards all of its state. */
@NullMarked
package jmpi.internal.check;

import org.jspecify.annotations.NullMarked;
