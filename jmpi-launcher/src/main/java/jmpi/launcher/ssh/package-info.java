/** Opens shells on hosts by SSH, as the user's own ssh would. */
@NullMarked
package jmpi.launcher.ssh;

import org.jspecify.annotations.NullMarked;
