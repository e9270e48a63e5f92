package jmpi.internal.bench.scale;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jmpi.internal.text.CommandException;

/** The numbers that a miniapp's run ended with. A check that fails throws its reason. */
record Figures(Map<String, Double> values) {
  private static final Pattern STORED = Pattern.compile("(\\w+)=(-?\\d+(?:\\.\\d+)?(?:E-?\\d+)?)");

  static final String SOLVER_SECONDS = "solve_seconds";
  private static final Set<String> HAVE_COLUMNS = Set.of("ranks", "seconds", SOLVER_SECONDS);

  static Figures ofJson(String object) {
    Map<String, Double> values = new LinkedHashMap<>();
    try {
      for (Map.Entry<String, JsonElement> entry :
          JsonParser.parseString(object).getAsJsonObject().entrySet()) {
        if (entry.getValue().isJsonPrimitive()
            && entry.getValue().getAsJsonPrimitive().isNumber()) {
          values.put(entry.getKey(), entry.getValue().getAsDouble());
        }
      }
    } catch (JsonParseException | IllegalStateException e) {
      throw CommandException.failed("it printed no results");
    }
    return new Figures(values);
  }

  /** Reads what {@link #stored} wrote. */
  static Figures ofStored(String text) {
    Map<String, Double> values = new LinkedHashMap<>();
    for (Matcher pair = STORED.matcher(text); pair.find(); ) {
      values.put(pair.group(1), Double.valueOf(pair.group(2)));
    }
    return new Figures(values);
  }

  /** The figures that the results file has no column for. */
  String stored() {
    return values.entrySet().stream()
        .filter(entry -> !HAVE_COLUMNS.contains(entry.getKey()))
        .map(entry -> entry.getKey() + "=" + spelled(entry.getValue()))
        .collect(Collectors.joining(" "));
  }

  double get(String key) {
    Double value = values.get(key);
    if (value == null) {
      throw CommandException.failed("the results lack %s", key);
    }
    return value;
  }

  void expect(String key, double expected, double tolerance) {
    if (!(Math.abs(get(key) - expected) <= tolerance)) {
      throw CommandException.failed(
          "wrong result: %s is %s, not %s%s",
          key,
          spelled(get(key)),
          spelled(expected),
          tolerance == 0 ? "" : " within " + spelled(tolerance));
    }
  }

  void expectNear(Figures other, String key, double relativeTolerance) {
    expect(key, other.get(key), relativeTolerance * Math.abs(other.get(key)));
  }

  private static String spelled(double value) {
    return value == (long) value ? Long.toString((long) value) : Double.toString(value);
  }
}
