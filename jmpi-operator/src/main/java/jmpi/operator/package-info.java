/** The Kubernetes operator's command. */
@NullMarked
package jmpi.operator;

import org.jspecify.annotations.NullMarked;
