package jmpi.miniapps.minixyce;

import java.nio.file.Files;
import java.nio.file.Path;
import jmpi.miniapps.common.Failure;
import jmpi.miniapps.common.Line;
import jmpi.miniapps.common.Numbers;
import jmpi.miniapps.common.TextFile;
import org.jspecify.annotations.Nullable;

/** A circuit in a file: a line of three counts, and then a device on each line. */
final class Netlist implements Circuit {
  private static final long MAX_BYTES = 1L << 40;
  private static final int TYPICAL_LINE_BYTES = 20;
  private static final String COUNTS = "the numbers of nodes, voltage sources and inductors";

  private final String name;
  private final Path path;
  private final Unknowns unknowns;

  /** Reads the counts. {@code name} is the path as the user wrote it. */
  Netlist(String name, Path path) {
    this.name = name;
    this.path = path;
    // The file is read again for its devices, which would leave a pipe waiting for ever.
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw Failure.badInput("cannot read " + name + ": it is not a regular file");
    }
    try (TextFile file = TextFile.open(path, MAX_BYTES)) {
      Line counts = countsLine(file);
      unknowns =
          new Unknowns(
              counts.whole(0, 1, MAX_COUNT, "the number of nodes"),
              counts.whole(1, 0, MAX_COUNT, "the number of voltage sources"),
              counts.whole(2, 0, MAX_COUNT, "the number of inductors"));
    }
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
    try (TextFile file = TextFile.open(path, MAX_BYTES)) {
      Line counts = countsLine(file);
      long voltageSources = 0;
      long inductors = 0;
      boolean empty = true;
      for (Line line = nextLine(file); line != null; line = nextLine(file)) {
        char kind = Character.toUpperCase(line.text().charAt(0));
        voltageSources += kind == 'V' ? 1 : 0;
        inductors += kind == 'L' ? 1 : 0;
        if (voltageSources > unknowns.voltageSources() || inductors > unknowns.inductors()) {
          String kinds = kind == 'V' ? "voltage sources" : "inductors";
          throw line.error("there are more " + kinds + " than line " + counts.number() + " says");
        }
        new DeviceLine(line, unknowns.nodes()).addTo(devices, kind);
        empty = false;
      }
      requireCount(counts, unknowns.voltageSources(), voltageSources, "voltage sources");
      requireCount(counts, unknowns.inductors(), inductors, "inductors");
      if (empty) {
        throw counts.error("no devices follow");
      }
    }
  }

  private static void requireCount(Line counts, long said, long found, String kinds) {
    if (said != found) {
      throw counts.error("this line counts " + said + " " + kinds + ", but there are " + found);
    }
  }

  private static Line countsLine(TextFile file) {
    Line line = nextLine(file);
    if (line == null) {
      throw file.errorAtEnd("the netlist is empty");
    }
    if (line.size() != 3 || !Numbers.isNumber(line.word(0, COUNTS))) {
      throw line.error("a netlist must begin with " + COUNTS + ", such as '3 1 0'");
    }
    return line;
  }

  /** The next line without its comment, or null at the end of the file or at ".end". */
  private static @Nullable Line nextLine(TextFile file) {
    for (Line whole = file.next(); whole != null; whole = file.next()) {
      Line line = whole.withoutComment("%");
      if (!line.isBlank() && !line.text().startsWith("*")) {
        return line.text().equalsIgnoreCase(".end") ? null : line;
      }
    }
    return null;
  }
}
