/** Short programs, one idea each, that check their own results. */
@NullMarked
package jmpi.examples;

import org.jspecify.annotations.NullMarked;
