package jmpi.miniapps.minife;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.LongSummaryStatistics;
import jmpi.Communicator;
import jmpi.Op;
import jmpi.miniapps.common.CFormat;
import jmpi.miniapps.common.Run;
import jmpi.miniapps.common.Yaml;

/** The YAML report, with the original's keys. Every rank adds each section, in this order. */
final class Report {
  private static final double MIB = 1 << 20;
  private static final double GIB = 1 << 30;

  private final Communicator world;
  private final Parameters parameters;
  private final Yaml yaml = new Yaml();
  private final LocalDateTime started = LocalDateTime.now(ZoneId.systemDefault());

  Report(Communicator world, Parameters parameters, Partition partition) {
    this.world = world;
    this.parameters = parameters;
    yaml.add("Mini-Application Name", "miniFE").add("Mini-Application Version", "2.2");
    yaml.begin("Global Run Parameters").begin("dimensions");
    yaml.add("nx", parameters.nx()).add("ny", parameters.ny()).add("nz", parameters.nz()).end();
    yaml.add("load_imbalance", parameters.loadImbalance());
    yaml.add("mv_overlap_comm_comp", parameters.overlap() ? "1 (yes)" : "0 (no)");
    yaml.add("number of processors", world.size());
    yaml.add("ScalarType", "double").add("GlobalOrdinalType", "long");
    yaml.add("LocalOrdinalType", "int").end();
    yaml.begin("Platform").addQuoted("hostname", world.hostName(0));
    yaml.addQuoted("kernel name", System.getProperty("os.name", "unknown"));
    yaml.addQuoted("kernel release", System.getProperty("os.version", "unknown"));
    yaml.addQuoted("processor", System.getProperty("os.arch", "unknown")).end();
    yaml.begin("Build").addQuoted("compiler version", "Java " + Runtime.version());
    yaml.add("using MPI", "yes").end();
    yaml.add("Run Date/Time", date("%04d-%02d-%02d, %02d-%02d-%02d"));
    yaml.begin("Rows-per-proc Load Imbalance").add("Largest (from avg, %)", partition.imbalance());
    yaml.add("Std Dev (%)", partition.deviation()).end();
  }

  void addSetUp(double structureSeconds, double assemblySeconds) {
    yaml.begin("Matrix structure generation").add("Mat-struc-gen Time", structureSeconds).end();
    yaml.begin("FE assembly").add("FE assembly Time", assemblySeconds).end();
  }

  /** Collective. Returns the nonzeros of all ranks. */
  long addMatrix(Mesh mesh, LinearSystem system, Halo halo) {
    LongSummaryStatistics rows = overRanks(mesh.rows());
    LongSummaryStatistics nonzeros = overRanks(system.nonzeros());
    long matrixBytes = world.allReduce(system.local().bytes() + system.coupling().bytes(), Op.SUM);
    long haloBytes = world.allReduce(halo.bytes(), Op.SUM);
    yaml.begin("Matrix attributes");
    yaml.add("Global Nrows", rows.getSum()).add("Global NNZ", nonzeros.getSum());
    yaml.add("Global Memory (GB)", matrixBytes / GIB);
    yaml.add("Pll Memory Overhead (MB)", haloBytes / MIB);
    addSpread("Rows", rows);
    addSpread("NNZ", nonzeros);
    yaml.end();
    return nonzeros.getSum();
  }

  private void addSpread(String what, LongSummaryStatistics counts) {
    yaml.add(what + " per proc MIN", counts.getMin()).add(what + " per proc MAX", counts.getMax());
    yaml.add(what + " per proc AVG", counts.getAverage());
  }

  /** Operations are counted as the original counts them, so that rates can be compared. */
  void addSolve(ConjugateGradients.Summary solve, long nonzeros) {
    int iterations = solve.iterations();
    ConjugateGradients.Times times = solve.times();
    double elements = (double) parameters.nx() * parameters.ny() * parameters.nz();
    double updateFlops = 3 * elements * (3 * iterations + 2);
    double dotFlops = 2 * elements * 2 * iterations;
    double productFlops = 2.0 * nonzeros * (iterations + 1);
    yaml.begin("CG solve").add("Iterations", iterations);
    yaml.add("Final Resid Norm", solve.finalResidual());
    addRate("WAXPY", times.updates(), updateFlops);
    addRate("DOT", times.sums(), dotFlops);
    addRate("MATVEC", times.products(), productFlops);
    yaml.begin("Total");
    addRate("Total CG", times.total(), updateFlops + dotFlops + productFlops);
    yaml.end().add("Time per iteration", times.total() / iterations).end();
  }

  private void addRate(String kernel, double seconds, double flops) {
    yaml.add(kernel + " Time", seconds).add(kernel + " Flops", flops);
    yaml.add(kernel + " Mflops", 1e-6 * flops / seconds);
  }

  /** Collective: ends the report, prints it, and writes it to a file if that is wanted. */
  void publish(Run run, double seconds) {
    LongSummaryStatistics resident = overRanks(peakResidentKilobytes() / run.ranksInProcess());
    if (resident.getMin() > 0) {
      yaml.add("Global All-RSS (kB)", resident.getSum());
      yaml.add("Global Max-RSS (kB)", resident.getMax());
    }
    String text = yaml.add("Total Program Time", seconds).toString();
    run.print("\n" + text);
    if (parameters.writeReport()) {
      run.writeIfPossible(fileName(), text, "; it is printed above");
    }
  }

  private String fileName() {
    String name =
        CFormat.format(
            "miniFE.%dx%dx%d.P%d.%s%s.yaml",
            parameters.nx(),
            parameters.ny(),
            parameters.nz(),
            world.size(),
            parameters.name().isEmpty() ? "" : parameters.name() + ".",
            date("%04d:%02d:%02d-%02d:%02d:%02d"));
    // Windows allows no colon in a name.
    return File.separatorChar == '\\' ? name.replace(':', '-') : name;
  }

  private String date(String format) {
    return CFormat.format(
        format,
        started.getYear(),
        started.getMonthValue(),
        started.getDayOfMonth(),
        started.getHour(),
        started.getMinute(),
        started.getSecond());
  }

  private LongSummaryStatistics overRanks(long mine) {
    LongSummaryStatistics statistics = new LongSummaryStatistics();
    for (long value : world.allGather(mine)) {
      statistics.accept(value);
    }
    return statistics;
  }

  /** The most memory that this process has held, or 0 on a system that does not tell. */
  private static long peakResidentKilobytes() {
    try {
      for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
        if (line.startsWith("VmHWM:")) {
          return Long.parseLong(line.replaceAll("\\D", ""));
        }
      }
      return 0;
    } catch (IOException e) {
      return 0;
    }
  }
}
