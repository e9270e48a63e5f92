/** The commands jmpirun and jmpic. */
@NullMarked
package jmpi.launcher;

import org.jspecify.annotations.NullMarked;
