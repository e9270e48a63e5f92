/** Message timings. jmpibench holds a C twin that must do the same work. */
@NullMarked
package jmpi.internal.micro;

import org.jspecify.annotations.NullMarked;
