package jmpi.internal.bench.model;

import java.nio.file.Files;
import java.nio.file.Path;
import jmpi.internal.text.CommandException;
import picocli.CommandLine.Option;

/** The file of samples that the model's three steps share. */
final class ModelOption {
  @Option(names = "--model", paramLabel = "FILE", description = "The samples (default: model.csv).")
  Path file = Path.of("model.csv");

  Machine load() {
    if (!Files.exists(file)) {
      throw CommandException.badInput("there is no %s; 'jmpibench model fit' makes it", file);
    }
    return new Machine(SampleFile.read(file));
  }
}
