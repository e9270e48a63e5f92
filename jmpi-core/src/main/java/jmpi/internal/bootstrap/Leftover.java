package jmpi.internal.bootstrap;

/**
 * What a rank says at the job's end of messages that it never received.
 *
 * @param fatal whether results cannot be trusted, as when they are a collective's
 */
public record Leftover(boolean fatal, String text) {}
