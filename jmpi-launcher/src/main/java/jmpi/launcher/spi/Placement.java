package jmpi.launcher.spi;

/**
 * Where one rank runs.
 *
 * @param rank the rank's number in the job
 * @param program which of the programs separated by {@code :} it runs, from 0
 * @param host the host that runs it
 */
public record Placement(int rank, int program, Host host) {}
