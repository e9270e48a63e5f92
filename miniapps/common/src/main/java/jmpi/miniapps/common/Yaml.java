package jmpi.miniapps.common;

/** A report of nested keys and values, written from top to bottom. */
public final class Yaml {
  private final StringBuilder text = new StringBuilder();
  private int depth;

  /** Opens a section, which holds all that is added until {@link #end}. */
  public Yaml begin(String key) {
    line(key, "");
    depth++;
    return this;
  }

  /** Closes the innermost section. */
  public Yaml end() {
    depth--;
    return this;
  }

  /** Adds a count. */
  public Yaml add(String key, long value) {
    return line(key, Long.toString(value));
  }

  /** Adds a real number, to six digits. */
  public Yaml add(String key, double value) {
    return line(key, CFormat.format("%g", value));
  }

  /** Adds text of the program's own, as it is. */
  public Yaml add(String key, String value) {
    return line(key, value);
  }

  /** Adds text from outside, in quotes so that it stays text. */
  public Yaml addQuoted(String key, String value) {
    return line(key, "'" + value.replace("'", "''").replace('\n', ' ') + "'");
  }

  private Yaml line(String key, String value) {
    text.repeat("  ", depth).append(key).append(": ").append(value).append('\n');
    return this;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
