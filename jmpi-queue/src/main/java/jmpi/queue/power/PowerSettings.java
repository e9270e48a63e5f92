package jmpi.queue.power;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Numbers;
import jmpi.internal.text.Text;
import jmpi.launcher.scheduler.SlurmLists;
import jmpi.queue.core.HostRules;
import jmpi.queue.core.HostRules.Mode;
import jmpi.queue.core.PowerRules;
import jmpi.queue.core.Watts;

/**
 * The power settings, as the user has typed them. {@link PowerFile} checks them.
 *
 * @param macs the MAC addresses, by the hosts' names in lower case
 */
public record PowerSettings(
    Map<Setting, String> general, List<Map<Setting, String>> groups, Map<String, String> macs) {
  public static final PowerSettings NONE = new PowerSettings(Map.of(), List.of(), Map.of());

  /** The names in a list such as {@code login, n[1-4]}. */
  public static List<String> hostNames(String list, String what) {
    String tight = list.replaceAll("[\\s,]+", ",").replaceAll("^,|,$", "");
    try {
      return tight.isEmpty() ? List.of() : SlurmLists.names(what, tight);
    } catch (CommandException e) {
      throw CommandException.badInput(e.getMessage() + "; write it like a,b,n[1-4]");
    }
  }

  public boolean has(Setting setting) {
    return general.containsKey(setting);
  }

  public String text(Setting setting) {
    return general.getOrDefault(setting, setting.byDefault());
  }

  public long millis(Setting setting) {
    return Math.round(number(Map.of(), setting) * 1000);
  }

  private double number(Map<Setting, String> group, Setting setting) {
    String text = group.getOrDefault(setting, text(setting));
    return text.isEmpty() ? 0 : Numbers.real(text, setting.key());
  }

  Optional<String> mac(String host) {
    return Optional.ofNullable(macs.get(Text.lower(host)));
  }

  /** Whether the host can be switched in either direction. */
  public boolean switches(String host) {
    return has(Setting.OFF) || canStart(host);
  }

  public boolean canStart(String host) {
    return has(Setting.ON) || mac(host).isPresent();
  }

  Watts watts(Map<Setting, String> group) {
    return new Watts(
        number(group, Setting.BUSY_WATTS),
        number(group, Setting.IDLE_WATTS),
        number(group, Setting.OFF_WATTS));
  }

  static Set<String> hosts(Map<Setting, String> table, Setting setting) {
    return hostNames(table.getOrDefault(setting, ""), setting.key()).stream()
        .map(Text::lower)
        .collect(Collectors.toSet());
  }

  /** For real hosts, which only the user's commands and wake packets can switch. */
  public PowerRules rules() {
    return rules(false);
  }

  /** For a simulation, in which every host can be switched. */
  public PowerRules simulatedRules() {
    return rules(true);
  }

  private PowerRules rules(boolean simulated) {
    Set<String> alwaysOn = hosts(general, Setting.ALWAYS_ON);
    Set<String> disabled = hosts(general, Setting.DISABLED);
    Map<String, Integer> groupOf = new HashMap<>();
    for (int i = 0; i < groups.size(); i++) {
      for (String host : hosts(groups.get(i), Setting.HOSTS)) {
        groupOf.put(host, i);
      }
    }
    return new PowerRules(
        host -> {
          String name = Text.lower(host);
          int index = groupOf.getOrDefault(name, -1);
          Map<Setting, String> group = index < 0 ? Map.of() : groups.get(index);
          boolean staysOn = alwaysOn.contains(name);
          return new HostRules(
              group.getOrDefault(Setting.NAME, ""),
              staysOn ? Mode.ALWAYS_ON : disabled.contains(name) ? Mode.DISABLED : Mode.AUTOMATIC,
              Math.round(number(group, Setting.IDLE_SECONDS) * 1000),
              simulated || canStart(host),
              simulated || has(Setting.OFF),
              staysOn ? groups.size() : index,
              watts(group));
        },
        (int) number(Map.of(), Setting.SPARE_HOSTS),
        (int) number(Map.of(), Setting.STAGE_HOSTS),
        millis(Setting.STAGE_SECONDS),
        millis(Setting.TIMEOUT_SECONDS),
        (int) number(Map.of(), Setting.ATTEMPTS),
        millis(Setting.SAVE_SECONDS));
  }
}
