package jmpi.launcher.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jmpi.internal.text.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * What a command line says of one program; the first program's also has the options of the whole
 * job. Of an option that comes twice, the last value counts, unless {@link #all} are asked for.
 */
public final class Options {
  final Values own = new Values();

  /** What --mca parameters stand for, and for a line of an app file the command line's options. */
  final Values defaults = new Values();

  List<String> words = List.of();

  Options() {}

  /** PROGRAM and its arguments. */
  public List<String> words() {
    return words;
  }

  public boolean has(Option option) {
    return isOwn(option) || !defaults.of(option).isEmpty();
  }

  /** Whether the option stands with this very program. */
  public boolean isOwn(Option option) {
    return !own.of(option).isEmpty();
  }

  /** Its values, of which later ones take precedence. */
  public List<String> all(Option option) {
    List<String> all = new ArrayList<>(defaults.of(option));
    all.addAll(own.of(option));
    return all;
  }

  /** Its values that stand with this very program, or if there are none, all. */
  public List<String> nearest(Option option) {
    return List.copyOf((isOwn(option) ? own : defaults).of(option));
  }

  public @Nullable String text(Option option) {
    return has(option) ? all(option).getLast() : null;
  }

  public String text(Option option, String byDefault) {
    return has(option) ? all(option).getLast() : byDefault;
  }

  public @Nullable Path path(Option option) {
    String text = text(option);
    return text == null ? null : Path.of(text);
  }

  public @Nullable Integer integer(Option option) {
    return has(option) ? integer(option, 0) : null;
  }

  public int integer(Option option, int byDefault) {
    String text = text(option);
    return text == null
        ? byDefault
        : (int)
            Numbers.whole(text.strip(), Integer.MIN_VALUE, Integer.MAX_VALUE, option.toString());
  }

  public @Nullable Double number(Option option) {
    return has(option) ? number(option, 0) : null;
  }

  public double number(Option option, double byDefault) {
    String text = text(option);
    return text == null ? byDefault : Numbers.real(text.strip(), option.toString());
  }

  /** The values of some options, in order. One that takes no value has the empty one. */
  static final class Values {
    private final Map<Option, List<String>> byOption = new HashMap<>();

    List<String> of(Option option) {
      return byOption.getOrDefault(option, List.of());
    }

    void add(Option option, String value) {
      byOption.putIfAbsent(option, new ArrayList<>());
      of(option).add(value);
    }
  }
}
