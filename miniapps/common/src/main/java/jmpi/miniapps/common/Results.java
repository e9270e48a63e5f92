package jmpi.miniapps.common;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** The figures of a finished run. Rank 0's are the ones that count. */
public final class Results {
  private final Map<String, Number> figures = new LinkedHashMap<>();

  /** Starts with the length of the timed region, as the original defines it. */
  public Results(double seconds) {
    figures.put("seconds", seconds);
  }

  /** Adds a count under its JSON key. */
  public Results count(String key, long value) {
    figures.put(key, value);
    return this;
  }

  /** Adds a real figure under its JSON key. One that is not finite fails the run. */
  public Results figure(String key, double value) {
    figures.put(key, value);
    return this;
  }

  Map<String, Number> figures() {
    return Collections.unmodifiableMap(figures);
  }

  void requireFinite() {
    figures.forEach((key, value) -> Run.requireFinite(key, value.doubleValue()));
  }

  /** One flat object. Names and keys are the programs' own identifiers, so need no escapes. */
  String toJson(String app, int ranks) {
    StringJoiner json = new StringJoiner(", ", "{", "}\n");
    json.add("\"app\": \"" + app + "\"").add("\"ranks\": " + ranks);
    figures.forEach((key, value) -> json.add("\"" + key + "\": " + value));
    return json.toString();
  }
}
