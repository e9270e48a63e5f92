/** Communicators and groups, how new ones are made, and the links that their ranks need. */
@NullMarked
package jmpi.internal.comm;

import org.jspecify.annotations.NullMarked;
