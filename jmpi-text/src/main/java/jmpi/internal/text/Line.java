package jmpi.internal.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A line of a {@link LineReader}, as words between spaces. Its failures name file and line. */
public final class Line {
  private final String file;
  private final long number;
  private final String text;
  private final List<String> words = new ArrayList<>();

  Line(String file, long number, String text) {
    this.file = file;
    this.number = number;
    this.text = text.strip();
    int start = 0;
    while (start < this.text.length()) {
      int space = this.text.indexOf(' ', start);
      int end = space < 0 ? this.text.length() : space;
      if (end > start) {
        words.add(this.text.substring(start, end));
      }
      start = end + 1;
    }
  }

  /** The line's number, from 1. */
  public long number() {
    return number;
  }

  /** The text, without spaces at either end. */
  public String text() {
    return text;
  }

  /** Whether there are no words. */
  public boolean isBlank() {
    return words.isEmpty();
  }

  /** The same place in the file with other text, such as with "=" made a space. */
  public Line withText(String newText) {
    return new Line(file, number, newText);
  }

  /** The line up to the first of any of these characters. */
  public Line withoutComment(String markers) {
    for (int i = 0; i < text.length(); i++) {
      if (markers.indexOf(text.charAt(i)) >= 0) {
        return withText(text.substring(0, i));
      }
    }
    return this;
  }

  /** The number of words. */
  public int size() {
    return words.size();
  }

  /** A word as written, which must be there to give {@code what}. */
  public String word(int index, String what) {
    if (index >= words.size()) {
      throw error(what + " is missing");
    }
    return words.get(index);
  }

  /** A word in lower case. */
  public String keyword(int index, String what) {
    return word(index, what).toLowerCase(Locale.ROOT);
  }

  /** A word as a finite real number. */
  public double real(int index, String what) {
    String word = word(index, what);
    try {
      return Numbers.real(word, what);
    } catch (CommandException failure) {
      throw error(failure.getMessage());
    }
  }

  /** A word as a real number above zero. */
  public double positive(int index, String what) {
    double value = real(index, what);
    if (value <= 0) {
      throw error(what + " must be above 0, not " + words.get(index));
    }
    return value;
  }

  /** A word as a whole number from {@code min} to {@code max}. */
  public long whole(int index, long min, long max, String what) {
    String word = word(index, what);
    try {
      return Numbers.whole(word, min, max, what);
    } catch (CommandException failure) {
      throw error(failure.getMessage());
    }
  }

  /** A word as an {@code int} of at least {@code min}. */
  public int integer(int index, int min, String what) {
    return (int) whole(index, min, Integer.MAX_VALUE, what);
  }

  /** A failure at this line, to be thrown. */
  public CommandException error(String problem) {
    return CommandException.badInput(file + ":" + number + ": " + problem);
  }
}
