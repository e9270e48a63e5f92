package jmpi.miniapps.cloverleaf;

/**
 * How far a run has come.
 *
 * @param step the steps taken
 * @param time the simulated time
 * @param dt the length of the last step
 * @param seconds the wall-clock time that the steps took
 */
record Clock(int step, double time, double dt, double seconds) {}
