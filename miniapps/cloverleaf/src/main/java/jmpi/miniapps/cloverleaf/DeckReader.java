package jmpi.miniapps.cloverleaf;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import jmpi.internal.text.Line;
import jmpi.internal.text.LineReader;

/** Reads an input deck such as {@code clover.in}. */
final class DeckReader {
  static final int DEFAULT_END_STEP = 640_000;
  static final int DEFAULT_SUMMARY_FREQUENCY = 10;
  static final int MAX_CELLS = 1_000_000_000;

  private static final long MAX_BYTES = 1 << 20;

  private final DeckWords words;
  private final SortedMap<Integer, State> states = new TreeMap<>();
  private final Settings settings = new Settings();
  private boolean profiled;

  private DeckReader(DeckWords words) {
    this.words = words;
  }

  static Deck read(Path path, Consumer<String> warnings) {
    try (LineReader file = LineReader.open(path, MAX_BYTES)) {
      DeckReader reader = new DeckReader(new DeckWords(file));
      while (reader.words.hasMore()) {
        reader.readEntry(reader.words.next());
      }
      if (!reader.states.containsKey(1)) {
        throw file.errorAtEnd("state 1, which fills the mesh, is missing");
      }
      return reader.deck(warnings);
    }
  }

  private void readEntry(Line keyword) {
    String name = keyword.keyword(0, "a keyword");
    switch (name) {
      case "state" -> readState(keyword);
      case "x_cells",
          "y_cells",
          "xmin",
          "xmax",
          "ymin",
          "ymax",
          "initial_timestep",
          "max_timestep",
          "timestep_rise",
          "end_time",
          "end_step",
          "summary_frequency",
          "visit_frequency",
          "test_problem" ->
          settings.put(name, words.valueOf(keyword));
      case "profiler_on" -> profiled = true;
      // These choose how the original computes, and leave its results as they are.
      case "tiles_per_chunk", "tiles_per_problem" -> words.valueOf(keyword).integer(0, 1, name);
      case "opencl_vendor", "opencl_type", "opencl_device" -> words.valueOf(keyword);
      default -> {
        if (!name.matches("use_(\\w+_kernels|vector_loops)")) {
          throw keyword.error("unknown keyword '" + keyword.text() + "'");
        }
      }
    }
  }

  private Deck deck(Consumer<String> warnings) {
    settings.requireOrder("xmin", 0, "xmax", 100);
    settings.requireOrder("ymin", 0, "ymax", 100);
    Mesh mesh =
        new Mesh(
            settings.whole("x_cells", 10, Chunk.HALO, MAX_CELLS),
            settings.whole("y_cells", 10, Chunk.HALO, MAX_CELLS),
            settings.real("xmin", 0),
            settings.real("xmax", 100),
            settings.real("ymin", 0),
            settings.real("ymax", 100));
    TimeControl control =
        new TimeControl(
            settings.positive("initial_timestep", 0.1),
            settings.positive("max_timestep", 1),
            settings.positive("timestep_rise", 1.5),
            settings.positive("end_time", 10),
            settings.whole("end_step", DEFAULT_END_STEP, 1, Integer.MAX_VALUE));
    int test = settings.whole("test_problem", 0, 0, Integer.MAX_VALUE);
    if (test > TestProblem.COUNT) {
      // Other ports of CloverLeaf number problems of their own.
      warnings.accept("test problem " + test + " is not known here, so the result is not checked");
    }
    boolean known = test >= 1 && test <= TestProblem.COUNT;
    return new Deck(
        new Problem(mesh, List.copyOf(states.values()), control),
        settings.whole("summary_frequency", DEFAULT_SUMMARY_FREQUENCY, 0, Integer.MAX_VALUE),
        settings.whole("visit_frequency", 0, 0, Integer.MAX_VALUE),
        profiled,
        known ? Optional.of(TestProblem.numbered(test)) : Optional.empty());
  }

  private void readState(Line start) {
    int number = words.valueOf(start).integer(0, 1, "the state's number");
    if (states.containsKey(number)) {
      throw start.error("state " + number + " is defined twice");
    }
    Settings state = new Settings();
    while (words.hasMoreOnLine()) {
      Line keyword = words.next();
      String name = keyword.keyword(0, "a keyword");
      switch (name) {
        case "density",
            "energy",
            "xvel",
            "yvel",
            "geometry",
            "xmin",
            "xmax",
            "ymin",
            "ymax",
            "radius" ->
            state.put(name, words.valueOf(keyword));
        default -> throw keyword.error("unknown keyword '" + keyword.text() + "' in a state");
      }
    }
    double density = state.required("density", start).positive(0, "density");
    double energy = state.real("energy", 0);
    if (energy < 0) {
      throw state.required("energy", start).error("energy must not be negative");
    }
    Geometry geometry = number == 1 ? new Geometry.Everywhere() : geometry(state, start);
    states.put(
        number, new State(geometry, density, energy, state.real("xvel", 0), state.real("yvel", 0)));
  }

  private static Geometry geometry(Settings state, Line start) {
    Line shape = state.required("geometry", start);
    double x = state.real("xmin", 0);
    double y = state.real("ymin", 0);
    return switch (shape.keyword(0, "geometry")) {
      case "rectangle" -> {
        double xMax = state.required("xmax", start).real(0, "xmax");
        double yMax = state.required("ymax", start).real(0, "ymax");
        state.requireOrder("xmin", x, "xmax", xMax);
        state.requireOrder("ymin", y, "ymax", yMax);
        yield new Geometry.Rectangle(x, xMax, y, yMax);
      }
      case "circle" ->
          new Geometry.Circle(x, y, state.required("radius", start).positive(0, "radius"));
      case "point" -> new Geometry.Point(x, y);
      default ->
          throw shape.error(
              "geometry must be rectangle, circle or point, not '" + shape.text() + "'");
    };
  }

  /** Values by keyword, each of which knows its line. Of repeated keywords the last counts. */
  private static final class Settings {
    private final Map<String, Line> values = new HashMap<>();

    void put(String name, Line value) {
      values.put(name, value);
    }

    Line required(String name, Line state) {
      Line value = values.get(name);
      if (value == null) {
        throw state.error("this state needs a value for " + name);
      }
      return value;
    }

    double real(String name, double fallback) {
      Line value = values.get(name);
      return value == null ? fallback : value.real(0, name);
    }

    double positive(String name, double fallback) {
      Line value = values.get(name);
      return value == null ? fallback : value.positive(0, name);
    }

    int whole(String name, int fallback, int min, int max) {
      Line value = values.get(name);
      return value == null ? fallback : (int) value.whole(0, min, max, name);
    }

    void requireOrder(String low, double lowFallback, String high, double highFallback) {
      Line given = values.containsKey(high) ? values.get(high) : values.get(low);
      if (given != null && real(low, lowFallback) >= real(high, highFallback)) {
        throw given.error(high + " must be above " + low);
      }
    }
  }
}
