package jmpi.internal.control;

/**
 * One message on a control channel: the name of its record, and then its fields in order.
 *
 * <p>Each record writes itself, and its interface's {@code read} makes it again. Reflection would
 * save those lines, but cost every rank milliseconds at its start. So would a switch over types,
 * which is why the messages of a plain job are told apart by {@code instanceof}.
 */
public sealed interface ControlMessage permits FromRank, ToRank, FromAgent, ToAgent {
  /** Writes the fields. */
  default void write(FieldWriter out) {}
}
