/** The API of mpiJava 1.2 and MPJ Express, on jmpi. Offsets and extents count array elements. */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
