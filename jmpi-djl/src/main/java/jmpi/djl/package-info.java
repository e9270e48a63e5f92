/** Data-parallel training for Deep Java Library. Start at {@link jmpi.djl.DataParallel}. */
@NullMarked
package jmpi.djl;

import org.jspecify.annotations.NullMarked;
