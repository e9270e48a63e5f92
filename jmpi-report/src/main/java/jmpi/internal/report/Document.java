package jmpi.internal.report;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jmpi.internal.text.Table;

/**
 * What a command has to say, in no particular format.
 *
 * @param sections for people
 * @param notes what holds for all sections: definitions and hardware
 * @param warnings what a reader must know, whatever the format
 * @param csv the one flat table for spreadsheets
 * @param json the flat tables for programs, by their key
 */
public record Document(
    String title,
    List<Section> sections,
    List<String> notes,
    List<String> warnings,
    Table csv,
    Map<String, Table> json) {

  /** A table with its heading, its warnings and its plots. */
  public record Section(String title, Table table, List<String> warnings, List<Plot> plots) {
    /** A table and nothing else. */
    public Section(String title, Table table) {
      this(title, table, List.of(), List.of());
    }
  }

  /** The warnings of every section and of the whole, for formats that have no sections. */
  public List<String> allWarnings() {
    return Stream.concat(
            sections.stream().flatMap(s -> s.warnings.stream().map(text -> s.title + ": " + text)),
            warnings.stream())
        .toList();
  }

  /** What follows the last section. */
  List<String> closing() {
    return Stream.concat(notes.stream(), warnings.stream()).toList();
  }
}
