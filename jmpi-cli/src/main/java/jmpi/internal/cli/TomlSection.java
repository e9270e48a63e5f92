package jmpi.internal.cli;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import jmpi.internal.text.TextFile;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** A table of a TOML file. Keys may have any letter case, and faults name their file and line. */
public final class TomlSection {
  private static final String FORMAT_KEY = "format";

  private final String file;
  private final int line;
  private final TomlTable table;
  private final UnaryOperator<String> filling;

  private TomlSection(String file, int line, TomlTable table, UnaryOperator<String> filling) {
    this.filling = filling;
    this.file = file;
    this.line = line;
    this.table = table;
  }

  /**
   * The top of a file, whose text {@link TextFile} gave. Formats count from 1 to {@code
   * latestFormat}, and a file without a {@code format} key has the first.
   */
  public static TomlSection parse(String file, String text, int latestFormat) {
    TomlParseResult result = Toml.parse(text.replaceAll("\\r\\n?", "\n"));
    if (result.hasErrors()) {
      TomlParseError error = result.errors().getFirst();
      throw CommandException.badInput(
          file + ":" + error.position().line() + ": " + error.getMessage());
    }
    TomlSection top = new TomlSection(file, 1, result, UnaryOperator.identity());
    String format = top.text(FORMAT_KEY).orElse("1");
    if (!format.matches("[1-9]\\d?") || Integer.parseInt(format) > latestFormat) {
      throw top.problem(
          FORMAT_KEY,
          "the file has format " + format + ", and this release reads up to " + latestFormat);
    }
    return top;
  }

  /** The keys in the file's order, in lower case and with hyphens; not the format's. */
  public List<String> keys() {
    return table.keySet().stream()
        .map(TomlSection::canonical)
        .filter(key -> !key.equals(FORMAT_KEY))
        .sorted(Comparator.comparingInt(this::lineOf))
        .toList();
  }

  /** This table with the placeholders in its values filled in. */
  public TomlSection filledBy(UnaryOperator<String> values) {
    return new TomlSection(file, line, table, values);
  }

  /** One of the {@link #keys}, as the file spells it. */
  public String asTyped(String key) {
    return spelled(key).orElseThrow();
  }

  /** Whether a key holds tables that each start with {@code [[key]]}. */
  public boolean hasSections(String key) {
    return section(key).isEmpty() && elements(key).stream().anyMatch(TomlTable.class::isInstance);
  }

  /** Refuses every other key. */
  public void allowOnly(List<String> known) {
    for (String key : keys()) {
      if (!known.contains(key)) {
        throw problem(key, "unknown key " + key + "; the keys here are " + Text.list(known));
      }
    }
  }

  /** The table under a key, if the key holds one. */
  public Optional<TomlSection> section(String key) {
    return value(key)
        .filter(TomlTable.class::isInstance)
        .map(inner -> new TomlSection(file, lineOf(key), (TomlTable) inner, filling));
  }

  /** The tables that each start with {@code [[key]]}. */
  public List<TomlSection> sections(String key) {
    List<TomlSection> sections = new ArrayList<>();
    for (Object element : elements(key)) {
      if (!(element instanceof TomlTable inner)) {
        throw problem(key, key + " must be a table that starts with [[" + key + "]]");
      }
      TomlSection unplaced = new TomlSection(file, lineOf(key), inner, filling);
      int first = unplaced.keys().stream().mapToInt(unplaced::lineOf).min().orElse(unplaced.line);
      sections.add(new TomlSection(file, first, inner, filling));
    }
    return sections;
  }

  /** A list's elements as text; a single value counts as a list of one. */
  public List<String> words(String key) {
    List<Object> elements = elements(key);
    if (elements.stream()
        .anyMatch(each -> each instanceof TomlTable || each instanceof TomlArray)) {
      throw problem(key, key + " must hold text or numbers");
    }
    int at = lineOf(key);
    return elements.stream()
        .map(each -> each instanceof Double d ? Text.plain(d) : each.toString())
        .map(word -> TextFile.requireDecoded(word, file, at))
        .map(filling)
        .toList();
  }

  /** A single value as text. */
  public Optional<String> text(String key) {
    List<String> words = words(key);
    if (words.size() > 1) {
      throw problem(key, key + " must be one value, not a list");
    }
    return words.stream().findFirst();
  }

  /** A single value, read by a parser whose complaints get the file and line. */
  public <T> Optional<T> parsed(String key, Function<String, T> parser) {
    Optional<String> text = text(key);
    try {
      return text.map(parser);
    } catch (CommandException e) {
      throw problem(key, e.getMessage());
    }
  }

  /** An error at a key's line, or at the table's if it has no such key. */
  public CommandException problem(String key, String message) {
    return CommandException.badInput(file + ":" + lineOf(key) + ": " + message);
  }

  private List<Object> elements(String key) {
    return value(key)
        .map(value -> value instanceof TomlArray list ? list.toList() : List.of(value))
        .orElse(List.of());
  }

  private Optional<Object> value(String key) {
    return spelled(key).map(name -> table.get(List.of(name)));
  }

  private int lineOf(String key) {
    return spelled(key)
        .map(name -> table.inputPositionOf(List.of(name)))
        .map(TomlPosition::line)
        .orElse(line);
  }

  private Optional<String> spelled(String key) {
    List<String> names =
        table.keySet().stream().filter(name -> canonical(name).equals(key)).toList();
    if (names.size() > 1) {
      throw CommandException.badInput(
          file + ": " + String.join(" and ", names) + " are the same key");
    }
    return names.stream().findFirst();
  }

  /** A name as {@link #keys} would give it. */
  public static String canonical(String name) {
    return Text.lower(name).replace('_', '-');
  }
}
