/** Makes and keeps up what an MpiCluster consists of. */
@NullMarked
package jmpi.operator.cluster;

import org.jspecify.annotations.NullMarked;
