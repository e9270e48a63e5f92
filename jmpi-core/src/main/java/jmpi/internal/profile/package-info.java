/** What a rank records under {@code jmpirun --profile}. Nothing here is loaded otherwise. */
@NullMarked
package jmpi.internal.profile;

import org.jspecify.annotations.NullMarked;
