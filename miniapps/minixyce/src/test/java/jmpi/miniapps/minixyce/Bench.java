package jmpi.miniapps.minixyce;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import jmpi.miniapps.common.Outcome;

/** Runs miniXyce in a folder, and reads the table that it writes. */
record Bench(Path folder) {
  private static final Path CIRCUITS = Path.of("src/test/resources/circuits").toAbsolutePath();
  private static final String TABLE = "table.prn";

  /** {@code arguments} are separated by spaces. */
  Outcome run(int ranks, String arguments) {
    return Outcome.of(
        MiniXyce.APP, ranks, folder, arguments.isEmpty() ? new String[0] : arguments.split(" +"));
  }

  /** The rows of a run that must succeed: the time, the unknowns, iterations and restarts. */
  List<double[]> simulate(int ranks, String arguments) throws IOException {
    assertThat(run(ranks, arguments + " --output " + TABLE).err()).isEmpty();
    return Files.readAllLines(folder.resolve(TABLE)).stream().skip(1).map(Bench::numbers).toList();
  }

  void copyCircuit(String name) throws IOException {
    Files.copy(CIRCUITS.resolve(name), folder.resolve(name));
  }

  void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  static double[] numbers(String line) {
    return Arrays.stream(line.strip().split(" +")).mapToDouble(Double::parseDouble).toArray();
  }

  static double[] unknowns(double[] row) {
    return Arrays.copyOfRange(row, 1, row.length - 2);
  }
}
