/** CloverLeaf: the compressible Euler equations on a staggered two-dimensional mesh. */
@NullMarked
package jmpi.miniapps.cloverleaf;

import org.jspecify.annotations.NullMarked;
