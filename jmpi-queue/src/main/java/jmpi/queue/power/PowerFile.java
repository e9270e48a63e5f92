package jmpi.queue.power;

import static jmpi.internal.text.CommandException.badInput;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jmpi.internal.cli.TomlSection;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Numbers;
import jmpi.internal.text.Text;
import jmpi.internal.text.TextFile;
import jmpi.queue.core.HostSpec;
import jmpi.queue.core.Watts;
import org.tomlj.Toml;

/** Reads, checks and writes the power settings. */
public final class PowerFile {
  private static final int FORMAT = 1;
  private static final int MAX_BYTES = 4 << 20;
  private static final int MAX_COUNT = 100_000;
  private static final double MAX_NUMBER = 1e9;
  private static final String GROUP = "group";
  private static final String MAC = "mac";

  private final List<HostSpec> hosts;
  private final Set<String> known;

  /** Settings may name only these hosts; or any, if there are none. */
  public PowerFile(List<HostSpec> hosts) {
    this.hosts = hosts;
    known = hosts.stream().map(host -> Text.lower(host.name())).collect(Collectors.toSet());
  }

  public static String text(Path file) {
    return TextFile.read(file, MAX_BYTES);
  }

  public PowerSettings parse(String file, String text) {
    return read(TomlSection.parse(file, text, FORMAT));
  }

  /** The top of a power file, or the table {@code [power]} of a workload. */
  public PowerSettings read(TomlSection top) {
    Map<Setting, String> general = values(top, Setting.GENERAL, GROUP, MAC);
    List<Map<Setting, String>> groups = new ArrayList<>();
    PowerSettings settings = new PowerSettings(general, groups, macs(top));
    Set<String> disabled = PowerSettings.hosts(general, Setting.DISABLED);
    Set<String> alwaysOn = PowerSettings.hosts(general, Setting.ALWAYS_ON);
    for (String host : disabled) {
      if (alwaysOn.contains(host)) {
        throw top.problem(Setting.DISABLED.key(), host + " is both disabled and always on");
      }
    }
    checkWatts(top, settings.watts(Map.of()));
    Set<String> names = new HashSet<>();
    Map<String, String> groupOf = new HashMap<>();
    for (TomlSection section : top.sections(GROUP)) {
      Map<Setting, String> group = values(section, Setting.OF_GROUP);
      String name = group.get(Setting.NAME);
      if (name == null || !group.containsKey(Setting.HOSTS)) {
        throw section.problem(Setting.NAME.key(), "a group needs a name and hosts");
      }
      if (!names.add(Text.key(name))) {
        throw section.problem(Setting.NAME.key(), "there are two groups called " + name);
      }
      for (String host : PowerSettings.hosts(group, Setting.HOSTS)) {
        String other = groupOf.put(host, name);
        if (other != null) {
          throw section.problem(
              Setting.HOSTS.key(), host + " is in two groups, " + other + " and " + name);
        }
      }
      checkWatts(section, settings.watts(group));
      groups.add(group);
    }
    for (HostSpec host : settings.has(Setting.OFF) ? hosts : List.<HostSpec>of()) {
      String name = Text.lower(host.name());
      if (!(host.own()
          || alwaysOn.contains(name)
          || disabled.contains(name)
          || settings.canStart(name))) {
        throw top.problem(
            Setting.OFF.key(),
            host.name()
                + " could be switched off but not on again; give it a MAC address, add the command"
                + " on, or list it in always-on");
      }
    }
    if (!settings.macs().isEmpty() && !settings.has(Setting.BROADCAST)) {
      throw top.problem(
          MAC, "wake packets need broadcast, the broadcast address of the hosts' network");
    }
    return settings;
  }

  private Map<Setting, String> values(TomlSection table, List<Setting> allowed, String... tables) {
    table.allowOnly(Stream.concat(allowed.stream().map(Setting::key), Stream.of(tables)).toList());
    Map<Setting, String> values = new EnumMap<>(Setting.class);
    for (Setting setting : allowed) {
      String key = setting.key();
      boolean list = setting.kind == Setting.Kind.HOSTS;
      String text = list ? String.join(",", table.words(key)) : table.text(key).orElse("");
      try {
        if (!text.isBlank()) {
          check(setting, text.strip());
          values.put(setting, text.strip());
        }
      } catch (CommandException e) {
        throw table.problem(key, e.getMessage());
      }
    }
    return values;
  }

  private void check(Setting setting, String text) {
    String key = setting.key();
    switch (setting.kind) {
      case SECONDS, WATTS -> checkNumber(text, 0, key);
      case POSITIVE_SECONDS -> checkNumber(text, 0.01, key);
      case COUNT -> Numbers.whole(text, 0, MAX_COUNT, key);
      case POSITIVE_COUNT -> Numbers.whole(text, 1, MAX_COUNT, key);
      case ADDRESS -> WakeOnLan.destination(text);
      case UPS -> Ups.at(text);
      case HOSTS -> {
        for (String host : PowerSettings.hostNames(text, key)) {
          if (!known.isEmpty() && !known.contains(Text.lower(host))) {
            throw badInput(key + " names " + host + ", which is not one of the queue's hosts");
          }
        }
      }
      case HOST_COMMAND -> {
        if (!text.contains(Switches.HOST)) {
          throw badInput(
              key
                  + " must contain "
                  + Switches.HOST
                  + ", since it runs on the queue's own machine");
        }
      }
      case TEXT, COMMAND -> {}
    }
  }

  private static void checkNumber(String text, double min, String key) {
    double value = Numbers.real(text, key);
    if (value < min || value > MAX_NUMBER) {
      String bound = value < min ? "least " + Text.plain(min) : "most " + Text.plain(MAX_NUMBER);
      throw badInput(key + " must be at " + bound + ", not " + text);
    }
  }

  private static void checkWatts(TomlSection table, Watts watts) {
    if (watts.busy() < watts.idle()
        || watts.idle() < watts.off()
        || (watts.busy() > 0 && watts.idle() == 0)) {
      throw table.problem(
          Setting.BUSY_WATTS.key(),
          "give both busy-watts and idle-watts, with busy-watts >= idle-watts >= off-watts");
    }
  }

  private static Map<String, String> macs(TomlSection top) {
    Map<String, String> macs = new LinkedHashMap<>();
    if (top.keys().contains(MAC)) {
      TomlSection table =
          top.section(MAC).orElseThrow(() -> top.problem(MAC, "mac must be a table of hosts"));
      for (String key : table.keys()) {
        if (table.section(key).isPresent()) {
          throw table.problem(key, "put a host's name in quotes if it has dots");
        }
        String host = Text.lower(table.asTyped(key));
        table.parsed(key, WakeOnLan::packet);
        macs.put(
            host, table.text(key).orElseThrow(() -> table.problem(key, host + " has no address")));
      }
    }
    return macs;
  }

  /** The text of a file with these settings, which need not have been checked. */
  public static String write(PowerSettings settings) {
    StringBuilder out = new StringBuilder("format = " + FORMAT + "\n");
    write(settings.general(), out);
    for (Map<Setting, String> group : settings.groups()) {
      write(group, out.append("\n[[" + GROUP + "]]\n"));
    }
    out.append(settings.macs().isEmpty() ? "" : "\n[" + MAC + "]\n");
    settings.macs().forEach((host, mac) -> out.append(quoted(host) + " = " + quoted(mac) + "\n"));
    return out.toString();
  }

  private static void write(Map<Setting, String> values, StringBuilder out) {
    new TreeMap<>(values)
        .forEach(
            (setting, text) -> {
              boolean number = text.matches("(0|[1-9][0-9]{0,9})(\\.[0-9]{0,9}[1-9])?");
              out.append(setting.key() + " = " + (number ? text : quoted(text)) + "\n");
            });
  }

  private static String quoted(String text) {
    // TOML has no escape for an apostrophe, though the library writes one.
    return '"' + Toml.tomlEscape(text).toString().replace("\\'", "'") + '"';
  }
}
