package jmpi.launcher.hostfile;

import java.net.Inet6Address;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One line of a hostfile, or one item of {@code -host}. */
final class HostLine {
  static final int MAX_SLOTS = 1_000_000;

  // Names and users become words of a command such as ssh, so neither may start with a dash.
  private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,252}");
  private static final Pattern USER = Pattern.compile("\\w[\\w.@\\\\-]{0,252}");
  private static final Pattern BRACKETED = Pattern.compile("\\[([^\\]]*)](?::(.*))?");
  private static final Pattern IPV6 = Pattern.compile("([0-9A-Fa-f:.]{2,45})(%[\\w.-]{1,32})?");
  private static final Pattern DIGITS = Pattern.compile("[0-9]{1,9}");

  private String name = "";
  private @Nullable String user;
  private int port;
  private @Nullable String afterColon;
  private OptionalInt slots = OptionalInt.empty();
  private OptionalInt maxSlots = OptionalInt.empty();

  /**
   * Reads a line that has been split into words.
   *
   * @throws IllegalArgumentException saying what is wrong with it
   */
  HostLine(List<String> words) {
    readLogin(words.getFirst());
    List<String> rest = words.subList(1, words.size());
    if (!rest.isEmpty() && Character.isDigit(rest.getFirst().charAt(0))) {
      readGridEngineColumns(rest);
    } else {
      rest.forEach(this::readSetting);
    }
    if (afterColon != null) {
      // MPICH's host:4 counts slots. Only where they are given otherwise can it mean a port.
      if (slots.isEmpty()) {
        slots = OptionalInt.of(number("slots", afterColon, 0, MAX_SLOTS));
      } else {
        setPort(afterColon);
        afterColon = null;
      }
    }
    if (slots.isEmpty()) {
      slots = maxSlots;
    } else if (maxSlots.isPresent() && maxSlots.getAsInt() < slots.getAsInt()) {
      throw new IllegalArgumentException(
          "max_slots=" + maxSlots.getAsInt() + " is less than slots=" + slots.getAsInt());
    }
  }

  HostEntry entry() {
    return new HostEntry(name, user, port, slots, maxSlots);
  }

  /** Makes a line that states no slots count as one. */
  void countIfBare() {
    slots = OptionalInt.of(slots.orElse(1));
  }

  /** Whether the slots are written as MPICH does, for which a bare name is one slot. */
  boolean countsAfterColon() {
    return afterColon != null;
  }

  private void readLogin(String word) {
    int at = word.lastIndexOf('@');
    if (at >= 0) {
      setUser(word.substring(0, at));
    }
    String host = word.substring(at + 1);
    Matcher bracketed = BRACKETED.matcher(host);
    int colon = host.indexOf(':');
    if (bracketed.matches()) {
      name = bracketed.group(1);
      afterColon = bracketed.group(2);
    } else if (colon >= 0 && colon == host.lastIndexOf(':')) {
      name = host.substring(0, colon);
      afterColon = host.substring(colon + 1);
    } else {
      name = host;
    }
    if (!NAME.matcher(name).matches() && !isIpv6(name)) {
      throw new IllegalArgumentException(quote(word) + " is not a host name or address");
    }
  }

  private static boolean isIpv6(String text) {
    Matcher literal = IPV6.matcher(text);
    try {
      return literal.matches() && Inet6Address.ofLiteral(literal.group(1)) != null;
    } catch (IllegalArgumentException notAnAddress) {
      return false;
    }
  }

  /** The slots, then the queue and the processor range, which say nothing about placement. */
  private void readGridEngineColumns(List<String> columns) {
    slots = OptionalInt.of(number("slots", columns.getFirst(), 0, MAX_SLOTS));
    columns.stream().filter(column -> column.contains("=")).forEach(this::readSetting);
  }

  private void readSetting(String word) {
    int equals = word.indexOf('=');
    String key = word.substring(0, Math.max(equals, 0)).toLowerCase(Locale.ROOT).replace('-', '_');
    String value = word.substring(equals + 1);
    switch (key) {
      case "slots", "cpu", "count", "np" -> slots = once(slots, "slots", value);
      case "max_slots", "slots_max", "max_cpu", "cpu_max", "max_count", "count_max" ->
          maxSlots = once(maxSlots, "max_slots", value);
      case "port" -> setPort(value);
      case "user", "username", "user_name" -> setUser(value);
      case "ifhn", "binding" -> {} // MPICH's; jmpirun finds addresses and binds by its own flags.
      default ->
          throw new IllegalArgumentException(
              "unexpected "
                  + quote(word)
                  + "; write one host a line, then any of slots=N, max_slots=N, port=N, user=NAME");
    }
  }

  private static OptionalInt once(OptionalInt earlier, String what, String value) {
    if (earlier.isPresent()) {
      throw new IllegalArgumentException(what + " is given twice");
    }
    return OptionalInt.of(number(what, value, 0, MAX_SLOTS));
  }

  private void setPort(String value) {
    if (port != 0) {
      throw new IllegalArgumentException("port is given twice");
    }
    port = number("port", value, 1, 65_535);
  }

  private void setUser(String value) {
    if (!USER.matcher(value).matches()) {
      throw new IllegalArgumentException(quote(value) + " is not a user name");
    }
    user = value;
  }

  private static int number(String what, String text, int least, int most) {
    int value = DIGITS.matcher(text).matches() ? Integer.parseInt(text) : -1;
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          what + " must be a whole number from " + least + " to " + most + ", not " + quote(text));
    }
    return value;
  }

  /** Keeps a message short and printable, even about a file that is no hostfile at all. */
  static String quote(String text) {
    String start = text.length() > 60 ? text.substring(0, 60) + "..." : text;
    return "'" + start.replaceAll("\\p{C}", "?") + "'";
  }
}
