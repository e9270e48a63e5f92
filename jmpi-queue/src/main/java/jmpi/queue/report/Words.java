package jmpi.queue.report;

import java.util.Map;
import java.util.stream.Collectors;
import jmpi.internal.text.Text;

/** How states and slots are spelled for people. */
public final class Words {
  private Words() {}

  public static String of(Enum<?> state) {
    return Text.lower(state.name()).replace('_', ' ');
  }

  /** As jmpirun's {@code -host} takes them. */
  public static String slots(Map<String, Integer> slots) {
    return slots.entrySet().stream()
        .map(host -> host.getKey() + ":" + host.getValue())
        .collect(Collectors.joining(","));
  }
}
