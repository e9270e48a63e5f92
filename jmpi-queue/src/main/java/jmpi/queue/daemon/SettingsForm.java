package jmpi.queue.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jmpi.internal.report.HtmlPage.escape;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jmpi.internal.report.HtmlPage;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import jmpi.queue.power.PowerSettings;
import jmpi.queue.power.Setting;

/**
 * The power settings as a form. Commands are only shown, so that the page's token does not let its
 * holder run one.
 *
 * @param macs a line for each host, with its name and its MAC address
 */
record SettingsForm(Map<Setting, String> general, List<Map<Setting, String>> groups, String macs) {
  private static final String MACS = "mac";
  private static final String STYLE =
      """
      <style>
      form td { white-space: normal; }
      input, textarea, button { font: inherit; }
      input { width: 100%; min-width: 7rem; box-sizing: border-box; }
      </style>
      """;

  static SettingsForm of(PowerSettings settings) {
    String macs =
        settings.macs().entrySet().stream()
            .map(host -> host.getKey() + " " + host.getValue() + "\n")
            .collect(Collectors.joining());
    return new SettingsForm(settings.general(), settings.groups(), macs);
  }

  /** This form with what a browser has sent. A group whose fields are all empty is left out. */
  SettingsForm filledIn(String body) {
    Map<String, String> fields = new HashMap<>();
    try {
      for (String field : body.split("&", -1)) {
        String[] parts = field.split("=", 2);
        fields.put(parts[0], parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8).strip() : "");
      }
    } catch (IllegalArgumentException e) {
      throw CommandException.badInput("the form is not URL-encoded");
    }
    Map<Setting, String> values = new EnumMap<>(Setting.class);
    values.putAll(general);
    fill(values, Setting.GENERAL, "", fields);
    List<Map<Setting, String>> rows = new ArrayList<>();
    for (int i = 0; i < groups.size() || fields.containsKey(prefix(i) + Setting.NAME.key()); i++) {
      rows.add(new EnumMap<>(Setting.class));
      rows.getLast().putAll(i < groups.size() ? groups.get(i) : Map.of());
      fill(rows.getLast(), Setting.OF_GROUP, prefix(i), fields);
    }
    rows.removeIf(Map::isEmpty);
    return new SettingsForm(values, rows, fields.getOrDefault(MACS, macs));
  }

  private static void fill(
      Map<Setting, String> values, List<Setting> keys, String prefix, Map<String, String> fields) {
    for (Setting setting : keys) {
      String text = fields.get(prefix + setting.key());
      if (text != null && !setting.isCommand()) {
        values.compute(setting, (_, _) -> text.isEmpty() ? null : text);
      }
    }
  }

  private static String prefix(int group) {
    return "group" + group + ".";
  }

  PowerSettings settings() {
    Map<String, String> addresses = new LinkedHashMap<>();
    for (String line : macs.lines().filter(line -> !line.isBlank()).toList()) {
      String[] words = line.strip().split("[\\s=]+", -1);
      if (words.length != 2) {
        throw CommandException.badInput("'" + line + "' is not a host and its MAC address");
      }
      if (addresses.put(Text.lower(words[0]), words[1]) != null) {
        throw CommandException.badInput(words[0] + " has two MAC addresses");
      }
    }
    return new PowerSettings(general, groups, addresses);
  }

  /** The outcome is that of the last save, or nothing. */
  void addTo(HtmlPage page, String outcome) {
    page.markup(STYLE + "<form id=\"settings\" method=\"post\" action=\"#settings\">");
    page.heading("Power settings");
    page.markup(
        "<p id=\"outcome\" role=\"status\" class=\"warning\"><b>" + escape(outcome) + "</b></p>");
    page.markup("<table>");
    for (Setting setting : Setting.GENERAL) {
      String value = general.getOrDefault(setting, "");
      String field =
          setting.isCommand()
              ? "<code>" + escape(value) + "</code>"
              : input(setting.key(), value, setting.byDefault());
      page.markup("<tr><td>" + setting.key() + "<td>" + field + "<td>" + escape(setting.meaning()));
    }
    page.markup(
        "<tr><td>"
            + MACS
            + "<td><textarea name=\""
            + MACS
            + "\" aria-label=\""
            + MACS
            + "\" rows=3 cols=32>");
    page.markup(
        escape(macs)
            + "</textarea><td>A line for each host that a wake packet starts: its name and MAC address.</table>");
    page.note("An empty field has its default. The four commands can be changed only in the file.");
    page.heading("Groups");
    page.markup("<table><tr>");
    Setting.OF_GROUP.forEach(setting -> page.markup("<th>" + setting.key()));
    for (int i = 0; i <= groups.size(); i++) {
      page.markup("<tr>");
      Map<Setting, String> group = i < groups.size() ? groups.get(i) : Map.of();
      for (Setting setting : Setting.OF_GROUP) {
        page.markup("<td>" + input(prefix(i) + setting.key(), group.getOrDefault(setting, ""), ""));
      }
    }
    page.markup("</table>");
    page.note("Fill the last row to add a group, and empty a row to remove one.");
    page.markup("<p><button>Save</button></p></form>");
  }

  private static String input(String name, String value, String byDefault) {
    return "<input name=\"%s\" aria-label=\"%1$s\" value=\"%s\" placeholder=\"%s\">"
        .formatted(name, escape(value), byDefault);
  }
}
