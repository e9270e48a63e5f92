/** Puts the ranks' profiles together, and writes what {@code --profile} leaves behind. */
@NullMarked
package jmpi.launcher.profile;

import org.jspecify.annotations.NullMarked;
