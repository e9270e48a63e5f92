package jmpi.miniapps.minixyce;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Line;
import jmpi.internal.text.LineReader;
import jmpi.internal.text.Numbers;
import org.jspecify.annotations.Nullable;

/** A circuit in a file: a device on each line. In version 1.0 a line of three counts is first. */
final class Netlist implements Circuit {
  private static final long MAX_BYTES = 1L << 40;
  private static final int TYPICAL_LINE_BYTES = 20;
  private static final String COUNTS = "the numbers of nodes, voltage sources and inductors";

  private final String name;
  private final Path path;
  private final Unknowns unknowns;
  private @Nullable Line counts;
  private @Nullable Line firstCommand;

  /** Finds the unknowns. {@code name} is the path as the user wrote it. */
  Netlist(String name, Path path, Consumer<String> warnings) {
    this.name = name;
    this.path = path;
    // The file is read again for its devices, which would leave a pipe waiting for ever.
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw CommandException.badInput("cannot read " + name + ": it is not a regular file");
    }
    try (LineReader file = LineReader.open(path, MAX_BYTES)) {
      Line first = nextLine(file);
      if (first == null) {
        throw file.errorAtEnd("the netlist is empty");
      }
      if (Numbers.isNumber(first.word(0, COUNTS))) {
        counts = first;
        unknowns = readCounts(first);
      } else {
        unknowns = count(first, file);
      }
    }
    if (firstCommand != null) {
      warnings.accept(
          firstCommand.error("lines that begin with a dot are passed over").getMessage());
    }
  }

  private static Unknowns readCounts(Line line) {
    if (line.size() != 3) {
      throw line.error("a line of counts must have " + COUNTS + ", such as '3 1 0'");
    }
    return new Unknowns(
        line.whole(0, 1, MAX_COUNT, "the number of nodes"),
        line.whole(1, 0, MAX_COUNT, "the number of voltage sources"),
        line.whole(2, 0, MAX_COUNT, "the number of inductors"));
  }

  private Unknowns count(Line first, LineReader file) {
    long nodes = 0;
    long voltageSources = 0;
    long inductors = 0;
    for (Line line = first; line != null; line = nextLine(file)) {
      DeviceLine device = new DeviceLine(line, MAX_COUNT);
      nodes = Math.max(nodes, device.highestNode());
      voltageSources += device.kind() == 'V' ? 1 : 0;
      inductors += device.kind() == 'L' ? 1 : 0;
    }
    if (nodes == 0) {
      throw first.error("the circuit has no node but the ground");
    }
    return new Unknowns(nodes, voltageSources, inductors);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String defaultOutput() {
    int dot = name.lastIndexOf('.');
    boolean hasExtension = dot > name.length() - String.valueOf(path.getFileName()).length();
    return (hasExtension ? name.substring(0, dot) : name) + PrnFile.ENDING;
  }

  @Override
  public Unknowns unknowns() {
    return unknowns;
  }

  @Override
  public long roughDeviceCount() {
    return path.toFile().length() / TYPICAL_LINE_BYTES;
  }

  @Override
  public void describe(Devices devices) {
    try (LineReader file = LineReader.open(path, MAX_BYTES)) {
      if (counts != null) {
        nextLine(file);
      }
      long voltageSources = 0;
      long inductors = 0;
      boolean empty = true;
      for (Line line = nextLine(file); line != null; line = nextLine(file)) {
        DeviceLine device = new DeviceLine(line, unknowns.nodes());
        voltageSources += device.kind() == 'V' ? 1 : 0;
        inductors += device.kind() == 'L' ? 1 : 0;
        if (counts != null
            && (voltageSources > unknowns.voltageSources() || inductors > unknowns.inductors())) {
          String kinds = device.kind() == 'V' ? "voltage sources" : "inductors";
          throw line.error("there are more " + kinds + " than line " + counts.number() + " says");
        }
        device.addTo(devices);
        empty = false;
      }
      if (counts != null) {
        requireCount(counts, unknowns.voltageSources(), voltageSources, "voltage sources");
        requireCount(counts, unknowns.inductors(), inductors, "inductors");
        if (empty) {
          throw counts.error("no devices follow");
        }
      }
    }
  }

  private static void requireCount(Line counts, long said, long found, String kinds) {
    if (said != found) {
      throw counts.error("this line counts " + said + " " + kinds + ", but there are " + found);
    }
  }

  /** The next device or counts, without a comment, or null at the end of the file or at ".end". */
  private @Nullable Line nextLine(LineReader file) {
    for (Line whole = file.next(); whole != null; whole = file.next()) {
      Line line = whole.withoutComment("%");
      if (line.text().equalsIgnoreCase(".end")) {
        break;
      } else if (line.text().startsWith(".")) {
        passOver(line);
      } else if (!line.isBlank() && !line.text().startsWith("*")) {
        return line;
      }
    }
    return null;
  }

  /** The original ignores SPICE's commands. Without some of them, the circuit is another one. */
  private void passOver(Line command) {
    String word = command.keyword(0, "the command");
    if (counts != null || word.matches("\\.(subckt|inc|include|lib)")) {
      throw command.error("SPICE's command '" + word + "' is not understood here");
    }
    firstCommand = firstCommand == null ? command : firstCommand;
  }
}
