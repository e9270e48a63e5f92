/** The power settings, the switches of hosts, and the UPS. */
@NullMarked
package jmpi.queue.power;

import org.jspecify.annotations.NullMarked;
