package jmpi.internal.bench.scale;

import jmpi.internal.bench.launch.Target;

/**
 * One of the settings that a study takes turns in.
 *
 * @param cold whether the miniapps are timed with no warm-up
 */
record Environment(String label, Target target, boolean cold) {}
