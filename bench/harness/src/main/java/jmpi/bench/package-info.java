/** The jmpibench command. */
@NullMarked
package jmpi.bench;

import org.jspecify.annotations.NullMarked;
