package jmpi.internal.bench.launch;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one line of the micro program times: an operation at a message size. */
public record Figure(String operation, int bytes) {
  private static final Pattern LINE = Pattern.compile("([a-z]+)_(\\d+) +(\\d+\\.\\d+)");

  /** The microseconds of each figure among lines of output, in their order. */
  public static Map<Figure, Double> parse(List<String> lines) {
    Map<Figure, Double> figures = new LinkedHashMap<>();
    for (String line : lines) {
      Matcher parts = LINE.matcher(line);
      if (parts.matches()) {
        Figure figure = new Figure(parts.group(1), Integer.parseInt(parts.group(2)));
        figures.put(figure, Double.valueOf(parts.group(3)));
      }
    }
    return figures;
  }

  /** As micro prints it and takes it. */
  public String name() {
    return operation + "_" + bytes;
  }
}
