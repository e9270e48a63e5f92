/** What all of jmpibench's commands share. */
@NullMarked
package jmpi.internal.bench;

import org.jspecify.annotations.NullMarked;
