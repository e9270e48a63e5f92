/** The peers command: micro beside its C twin on native MPIs. */
@NullMarked
package jmpi.internal.bench.peers;

import org.jspecify.annotations.NullMarked;
