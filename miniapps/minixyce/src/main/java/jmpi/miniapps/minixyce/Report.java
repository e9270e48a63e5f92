package jmpi.miniapps.minixyce;

import java.util.Map;
import jmpi.Communicator;
import jmpi.Op;
import jmpi.miniapps.common.Yaml;

/** The sections of a run's summary that describe its problem, under the original's keys. */
final class Report {
  private Report() {}

  static Yaml start() {
    return new Yaml()
        .add("Mini-Application Name", "miniXyce")
        .add("Mini-Application Version", "1.0");
  }

  static void addCircuit(Yaml report, Circuit circuit, Map<String, Long> deviceCounts) {
    if (circuit.name().matches("[\\w./-]+")) {
      report.add("Netlist_file", circuit.name());
    } else {
      report.addQuoted("Netlist_file", circuit.name());
    }
    report.begin("Circuit_attributes");
    report.add(
        "Number_of_devices", deviceCounts.values().stream().mapToLong(Long::longValue).sum());
    deviceCounts.forEach(
        (kind, count) -> {
          if (count > 0) {
            report.add(kind, count.longValue());
          }
        });
    report.end();
  }

  /** Collective. */
  static void addMatrix(Yaml report, Communicator world, int rows, SparseMatrix matrix) {
    report.begin("Matrix_attributes");
    addSpread(report, world, "Global_rows", "Rows", rows);
    addSpread(report, world, "Global_NNZ", "NNZ", matrix.nonzeros());
    report.add("Imports_per_proc_MAX", world.allReduce(matrix.importedElements(), Op.MAX)).end();
  }

  private static void addSpread(
      Yaml report, Communicator world, String totalKey, String what, long mine) {
    long total = world.allReduce(mine, Op.SUM);
    report
        .add(totalKey, total)
        .add(what + "_per_proc_MIN", world.allReduce(mine, Op.MIN))
        .add(what + "_per_proc_MAX", world.allReduce(mine, Op.MAX))
        .add(what + "_per_proc_AVG", (double) total / world.size());
  }

  static void addSolverSettings(Yaml report, Parameters parameters) {
    report
        .add("GMRES_tolerance", parameters.tolerance())
        .add("GMRES_subspace_dim", parameters.restart());
  }
}
