package jmpi.miniapps.minixyce;

import java.util.Locale;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Line;

/** One device of a netlist: its name, two nodes, and a value or a waveform. */
final class DeviceLine {
  private final Line line;
  private final char kind;
  private final long from;
  private final long to;
  private int next = 1;

  /** Reads the name, and two nodes that must be at most {@code nodes}. */
  DeviceLine(Line line, long nodes) {
    this.line = line;
    kind = Character.toUpperCase(line.text().charAt(0));
    if ("RCLDVI".indexOf(kind) < 0) {
      throw line.error(
          "'" + line.word(0, "the name") + "' is no device: names begin with R, C, L, D, V or I");
    }
    from = line.whole(next++, 0, nodes, "the first node");
    to = line.whole(next++, 0, nodes, "the second node");
  }

  /** The first letter of the name, in upper case. */
  char kind() {
    return kind;
  }

  long highestNode() {
    return Math.max(from, to);
  }

  void addTo(Devices devices) {
    if (from == to && (kind == 'V' || kind == 'L')) {
      throw line.error("both ends are at node " + from + ", which leaves the current undefined");
    }
    switch (kind) {
      case 'R' -> devices.resistor(from, to, resistance());
      case 'C' -> devices.capacitor(from, to, number("the capacitance"));
      case 'L' -> devices.inductor(from, to, number("the inductance"));
      case 'D' -> diode(devices);
      case 'V' -> devices.voltageSource(from, to, waveform());
      default -> devices.currentSource(from, to, waveform());
    }
    if (next < line.size()) {
      throw line.error("'" + line.word(next, "a word") + "' is one word too many");
    }
  }

  /** The original passes over a value, and has no models that a name could stand for. */
  private void diode(Devices devices) {
    if (next < line.size()) {
      number("a diode takes no model, so the word after its nodes");
    }
    devices.diode(from, to);
  }

  private double resistance() {
    double ohms = number("the resistance");
    if (Double.isInfinite(1 / ohms)) {
      throw line.error("the resistance must not be 0; join the nodes with a source of 'DC 0'");
    }
    return ohms;
  }

  private Waveform waveform() {
    if (line.text().indexOf('(') >= 0) {
      throw line.error(
          "waveforms take no brackets here, and their figures are not in SPICE's order");
    }
    String name = line.word(next, "the waveform");
    if (!Character.isLetter(name.charAt(0))) {
      return new Waveform.Constant(number("the value"));
    }
    next++;
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "DC" -> new Waveform.Constant(number("the value"));
      case "SIN", "SINE" ->
          new Waveform.Sine(
              number("the offset"),
              number("the amplitude"),
              number("the frequency"),
              number("the phase"));
      case "FM" ->
          new Waveform.Modulated(
              number("the offset"),
              number("the amplitude"),
              number("the carrier frequency"),
              number("the modulation index"),
              number("the signal frequency"));
      case "PULSE" -> pulse();
      case "PWL" -> polyline();
      default ->
          throw line.error("the waveform must be DC, SIN, FM, PULSE or PWL, not '" + name + "'");
    };
  }

  private Waveform pulse() {
    Waveform.Pulse pulse =
        new Waveform.Pulse(
            number("the first level"),
            number("the second level"),
            duration("the delay"),
            duration("the rise time"),
            duration("the width"),
            duration("the fall time"),
            duration("the rest"));
    if (pulse.period() == 0) {
      throw line.error("the five times of a pulse must not all be 0");
    }
    return pulse;
  }

  private Waveform polyline() {
    int points = line.integer(next++, 1, "the number of points");
    if (2L * points != line.size() - next) {
      throw line.error(
          points + " points need " + 2L * points + " figures: a time and a value each");
    }
    double[] times = new double[points];
    double[] values = new double[points];
    for (int point = 0; point < points; point++) {
      times[point] = number("a time");
      values[point] = number("a value");
      if (point > 0 && times[point] < times[point - 1]) {
        throw line.error("point " + (point + 1) + " is earlier than the one before");
      }
    }
    return new Waveform.Polyline(times, values);
  }

  private double duration(String what) {
    double seconds = number(what);
    if (seconds < 0) {
      throw line.error(what + " must not be negative");
    }
    return seconds;
  }

  private double number(String what) {
    String word = line.word(next++, what);
    try {
      return SpiceNumber.parse(word, what);
    } catch (CommandException failure) {
      throw line.error(failure.getMessage());
    }
  }
}
