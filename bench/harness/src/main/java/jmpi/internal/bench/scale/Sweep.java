package jmpi.internal.bench.scale;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jmpi.internal.bench.Ranges;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/** Parameters, each with the values that it takes in turn. */
record Sweep(Map<String, List<String>> values) {
  private static final Pattern FORM = Pattern.compile("\\s*([A-Za-z][\\w-]*)\\s*=(.+)");
  private static final List<String> TAKEN =
      List.of("ranks", "size", "nx", "ny", "nz", "mode", "hostfile");
  private static final int MAX_COMBINATIONS = 10_000;

  static Sweep parse(List<String> texts) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    long combinations = 1;
    for (String text : texts) {
      Matcher parts = FORM.matcher(text);
      if (!parts.matches()) {
        throw CommandException.badInput("--sweep takes NAME=VALUE,VALUE, not '%s'", text);
      }
      String name = parts.group(1);
      if (TAKEN.contains(name) || values.containsKey(name)) {
        throw CommandException.badInput("--sweep cannot set {%s}, which is set already", name);
      }
      List<String> own =
          Stream.of(parts.group(2).split(",", -1))
              .flatMap(word -> Ranges.expand(word.strip()).stream())
              .distinct()
              .toList();
      if (own.contains("") || own.stream().map(Text::key).distinct().count() < own.size()) {
        throw CommandException.badInput(
            "the values of %s must not be empty, or differ only in letter case", name);
      }
      values.put(name, own);
      combinations *= own.size();
      Ranges.require("a sweep's combinations", (double) combinations, 1, MAX_COMBINATIONS);
    }
    return new Sweep(values);
  }

  /** Each choice of one value for every parameter; with no parameter, the one empty choice. */
  List<Map<String, String>> combinations() {
    List<Map<String, String>> all = List.of(Map.of());
    for (Map.Entry<String, List<String>> parameter : values.entrySet()) {
      List<Map<String, String>> longer = new ArrayList<>();
      for (Map<String, String> shorter : all) {
        for (String value : parameter.getValue()) {
          longer.add(new LinkedHashMap<>(shorter));
          longer.getLast().put(parameter.getKey(), value);
        }
      }
      all = longer;
    }
    return all;
  }

  /** Fills in one combination, and notes which of its parameters were asked for. */
  static final class Filling implements UnaryOperator<String> {
    private final Map<String, String> combination;
    private final Set<String> used = new HashSet<>();

    Filling(Map<String, String> combination) {
      this.combination = combination;
    }

    @Override
    public String apply(String text) {
      String filled = text;
      for (Map.Entry<String, String> parameter : combination.entrySet()) {
        String placeholder = "{" + parameter.getKey() + "}";
        if (filled.contains(placeholder)) {
          used.add(parameter.getKey());
          filled = filled.replace(placeholder, parameter.getValue());
        }
      }
      return filled;
    }

    Set<String> used() {
      return used;
    }

    /** An environment's label, followed by the values that were used. */
    String label(String environment) {
      return combination.entrySet().stream()
          .filter(parameter -> used.contains(parameter.getKey()))
          .map(parameter -> " " + parameter.getKey() + "=" + parameter.getValue())
          .collect(Collectors.joining("", environment, ""));
    }
  }
}
