package jmpi.launcher.lifecycle;

import jmpi.internal.control.SizeRules;

/**
 * What the user allows to happen to a job's ranks.
 *
 * @param survives whether it goes on when ranks are lost
 * @param hostsMillis how often it looks whether its hosts have changed, or 0 for never
 */
public record Elasticity(SizeRules sizes, boolean survives, long hostsMillis) {}
