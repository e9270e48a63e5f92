package jmpi.miniapps.common;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jmpi.internal.text.CommandException;

/** The files that a run reads and writes, so that none of its results can replace another file. */
final class FilesInUse {
  private final List<Path> inputs = new ArrayList<>();
  private final List<Path> outputs = new ArrayList<>();

  void addInput(Path file) {
    for (Path output : outputs) {
      refuseOverwriting(output, file, "reads");
    }
    inputs.add(file);
  }

  void addOutput(Path file) {
    for (Path input : inputs) {
      refuseOverwriting(file, input, "reads");
    }
    for (Path output : outputs) {
      refuseOverwriting(file, output, "writes other results to");
    }
    outputs.add(file);
  }

  private static void refuseOverwriting(Path output, Path other, String use) {
    if (isOneRegularFile(output, other)) {
      throw CommandException.badInput(
          "cannot write " + output + ": this run " + use + " that file; choose another name");
    }
  }

  /** Devices and pipes may be shared. Links and other spellings of a name are seen through. */
  private static boolean isOneRegularFile(Path first, Path second) {
    try {
      return Files.exists(first)
          ? Files.isRegularFile(first) && Files.isSameFile(first, second)
          : first.toAbsolutePath().normalize().equals(second.toAbsolutePath().normalize());
    } catch (IOException e) {
      // The second is not there, which is reported when it is opened.
      return false;
    }
  }
}
