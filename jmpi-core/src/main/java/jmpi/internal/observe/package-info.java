/**
 * Decorators through which checks and profiles see what a program does. A rank without observers
 * loads none of them, and the library itself calls only the plain objects inside.
 */
@NullMarked
package jmpi.internal.observe;

import org.jspecify.annotations.NullMarked;
