/** What every command needs: text files, arguments, numbers, tables and the wording of errors. */
@NullMarked
package jmpi.internal.text;

import org.jspecify.annotations.NullMarked;
