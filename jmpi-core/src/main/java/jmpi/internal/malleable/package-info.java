/** What happens at a malleable job's safe points. */
@NullMarked
package jmpi.internal.malleable;

import org.jspecify.annotations.NullMarked;
