/** What both reconcilers need of Kubernetes: labels, watches, conditions. */
@NullMarked
package jmpi.operator.kube;

import org.jspecify.annotations.NullMarked;
