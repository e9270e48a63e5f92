/** Ties ranks to the CPUs, memory and GPUs of their host. */
@NullMarked
package jmpi.launcher.binding;

import org.jspecify.annotations.NullMarked;
