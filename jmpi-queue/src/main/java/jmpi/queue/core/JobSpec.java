package jmpi.queue.core;

/**
 * What was submitted.
 *
 * @param command the jmpirun line, for people to read
 * @param priority higher ones start first
 * @param limitMillis the most that the job may run, or 0 for no limit
 */
public record JobSpec(
    String name, String command, SizeRange sizes, int priority, long limitMillis) {}
