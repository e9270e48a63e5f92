/** Turns a shell on a host into an agent, first copying whatever the host lacks. */
@NullMarked
package jmpi.launcher.staging;

import org.jspecify.annotations.NullMarked;
