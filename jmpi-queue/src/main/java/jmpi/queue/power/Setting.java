package jmpi.queue.power;

import java.util.EnumSet;
import java.util.List;
import jmpi.internal.text.Text;
import jmpi.queue.core.PowerRules;

/** A key of the power settings. */
public enum Setting {
  IDLE_SECONDS(Kind.SECONDS, "300", "A host goes off once it has been idle for so long."),
  SPARE_HOSTS(Kind.COUNT, "0", "So many idle hosts are kept on."),
  ALWAYS_ON(Kind.HOSTS, "", "Hosts that never go off for being idle."),
  DISABLED(Kind.HOSTS, "", "Hosts that get no new ranks, and are not switched."),
  STAGE_HOSTS(
      Kind.POSITIVE_COUNT, PowerRules.NONE.stageHosts(), "The most hosts that start in one stage."),
  STAGE_SECONDS(Kind.SECONDS, PowerRules.NONE.stageMillis() / 1000, "The length of a stage."),
  TIMEOUT_SECONDS(
      Kind.POSITIVE_SECONDS,
      PowerRules.NONE.timeoutMillis() / 1000,
      "How long a host may take to come up or go down."),
  ATTEMPTS(
      Kind.POSITIVE_COUNT,
      PowerRules.NONE.attempts(),
      "How often a host is switched on before it counts as failed."),
  BUSY_WATTS(Kind.WATTS, "", "What a host draws with all of its slots in use."),
  IDLE_WATTS(Kind.WATTS, "", "What it draws with none in use."),
  OFF_WATTS(Kind.WATTS, "0", "What it draws when it is off."),
  BROADCAST(Kind.ADDRESS, "", "Where wake packets go, as ADDRESS or ADDRESS:PORT."),
  UPS(Kind.UPS, "", "The UPS to watch, as NAME@HOST or NAME@HOST:PORT."),
  UPS_POLL_SECONDS(Kind.POSITIVE_SECONDS, "5", "How often the UPS is asked."),
  UPS_DELAY_SECONDS(Kind.SECONDS, "0", "How long it must be on battery before jobs are stopped."),
  SAVE_SECONDS(
      Kind.POSITIVE_SECONDS,
      PowerRules.NONE.saveMillis() / 1000,
      "How long a job may take to save a checkpoint."),
  ON(Kind.HOST_COMMAND, "", "Switches on a host that has no MAC address."),
  OFF(Kind.HOST_COMMAND, "", "Switches a host off."),
  CHECK(Kind.HOST_COMMAND, "", "Succeeds if a host is up. Without it, its SSH server must answer."),
  NOTICE(Kind.COMMAND, "", "Runs when the mains fail, and when they return."),
  NAME(Kind.TEXT, "", "A group's name."),
  HOSTS(Kind.HOSTS, "", "A group's hosts.");

  /** The keys at the top of the file. */
  public static final List<Setting> GENERAL = List.copyOf(EnumSet.range(IDLE_SECONDS, NOTICE));

  /** The keys of a group. Those that it leaves out have the general value. */
  public static final List<Setting> OF_GROUP =
      List.of(NAME, HOSTS, IDLE_SECONDS, BUSY_WATTS, IDLE_WATTS, OFF_WATTS);

  enum Kind {
    SECONDS,
    POSITIVE_SECONDS,
    COUNT,
    POSITIVE_COUNT,
    WATTS,
    HOSTS,
    ADDRESS,
    UPS,
    TEXT,
    COMMAND,
    HOST_COMMAND
  }

  final Kind kind;
  private final String byDefault;
  private final String meaning;

  Setting(Kind kind, long byDefault, String meaning) {
    this(kind, Long.toString(byDefault), meaning);
  }

  Setting(Kind kind, String byDefault, String meaning) {
    this.kind = kind;
    this.byDefault = byDefault;
    this.meaning = meaning;
  }

  public String key() {
    return Text.lower(name()).replace('_', '-');
  }

  public String byDefault() {
    return byDefault;
  }

  public String meaning() {
    return meaning;
  }

  public boolean isCommand() {
    return kind == Kind.COMMAND || kind == Kind.HOST_COMMAND;
  }
}
