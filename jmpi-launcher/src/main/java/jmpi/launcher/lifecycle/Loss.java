package jmpi.launcher.lifecycle;

import java.util.Optional;
import java.util.Set;
import jmpi.internal.control.SizeRules;
import jmpi.launcher.spi.Host;

/**
 * How a job stood when the loss of a rank or host ended it.
 *
 * @param hosts those that were lost
 * @param size its ranks, not counting spawned ones
 * @param sizes what it could take instead, if its program had safe points
 * @param began whether a rank had called init
 */
public record Loss(Set<Host> hosts, int size, Optional<SizeRules> sizes, boolean began) {}
