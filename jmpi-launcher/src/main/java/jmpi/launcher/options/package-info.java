/** jmpirun's options: their table, the parser that it drives, and the help made from it. */
@NullMarked
package jmpi.launcher.options;

import org.jspecify.annotations.NullMarked;
