package jmpi.internal.bootstrap;

/**
 * What a rank says at the job's end of messages that it never received.
 *
 * @param fatal whether they are a collective's, whose results cannot then be trusted
 */
public record Leftover(boolean fatal, String text) {}
