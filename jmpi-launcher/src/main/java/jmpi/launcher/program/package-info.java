/** Works out what PROGRAM means, and which facade it needs. */
@NullMarked
package jmpi.launcher.program;

import org.jspecify.annotations.NullMarked;
