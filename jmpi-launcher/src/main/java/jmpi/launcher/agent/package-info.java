/** The agent, which starts, watches and ends the ranks of one host. */
@NullMarked
package jmpi.launcher.agent;

import org.jspecify.annotations.NullMarked;
