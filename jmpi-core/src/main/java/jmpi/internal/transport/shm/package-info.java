/** Frames between the processes of one host, through rings in mapped files. */
@NullMarked
package jmpi.internal.transport.shm;

import org.jspecify.annotations.NullMarked;
