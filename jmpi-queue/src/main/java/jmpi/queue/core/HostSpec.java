package jmpi.queue.core;

/**
 * A host of the queue.
 *
 * @param own whether the queue itself runs on it
 */
public record HostSpec(String name, int slots, boolean own) {}
