package jmpi.internal.bench.scale;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/** A direction of a problem's {@link Size}. */
enum Axis {
  X,
  Y,
  Z;

  static final Set<Axis> ALL = Collections.unmodifiableSet(EnumSet.allOf(Axis.class));

  /** The axes that words such as "x", "y" or "xy" name. */
  static Set<Axis> parse(List<String> words) {
    Set<Axis> axes = EnumSet.noneOf(Axis.class);
    for (String word : words) {
      String letters = Text.lower(word).replaceAll("[\\s,]", "");
      if (!letters.matches("[xyz]+")) {
        throw CommandException.badInput("a problem grows along x, y or z, not '%s'", word);
      }
      ALL.stream().filter(axis -> letters.contains(axis.letter())).forEach(axes::add);
    }
    return axes;
  }

  String letter() {
    return Text.lower(name());
  }

  int index() {
    return "xyz".indexOf(letter());
  }
}
