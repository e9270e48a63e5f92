package jmpi.internal.bench.scale;

import java.util.ArrayList;
import java.util.List;
import jmpi.internal.bench.Ranges;
import jmpi.internal.bench.launch.TargetOptions;
import jmpi.internal.bench.results.ResultsOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What describes a study as a whole. Each is a flag, and also a key at the top of a study file. */
final class StudyOptions {
  @Option(
      names = "--apps",
      paramLabel = "NAME",
      split = ",",
      description =
          "Of minife, minimd, cloverleaf, minixyce, laplace, train and a study's own (default:"
              + " the study's, or the first four).")
  List<String> apps = new ArrayList<>();

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      split = ",",
      description = "strong, weak or both (default: both).")
  List<Modes> modes = new ArrayList<>();

  @Option(
      names = "--ranks",
      paramLabel = "N",
      split = ",",
      description =
          "Rank counts and ranges, as in 1,2,4..8,16..64:16,128..1024:x2 (default: 1, and up to"
              + " three counts that end at all cores).")
  List<String> ranks = new ArrayList<>();

  @Option(
      names = "--scale",
      paramLabel = "FACTOR",
      description = "Multiplies every problem's cells; under 1 for a smaller machine.")
  @Nullable Double scale;

  @Option(
      names = "--weak-ranks",
      paramLabel = "N",
      description = "A weak size is the share of this many ranks (default: 1).")
  int weakRanks = 1;

  @Option(
      names = "--grow",
      paramLabel = "AXIS",
      split = ",",
      description = "The axes along which a weak problem grows, of x, y and z (default: all).")
  List<String> grow = new ArrayList<>();

  @Option(
      names = "--sweep",
      paramLabel = "NAME=VALUE,VALUE",
      description =
          "Run the study with each value, or each of a range such as 1..4, in place of {NAME}."
              + " Repeatable.")
  List<String> sweeps = new ArrayList<>();

  @Option(names = "--cold", description = "Time the miniapps with no warm-up, compilation and all.")
  boolean cold;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "A run that takes longer has failed (default: 3600).")
  int timeout = 3600;

  @Option(
      names = "--communication",
      description = "Profile each run, and report the share of its time that MPI calls took.")
  boolean communication;

  @Mixin ResultsOptions results = new ResultsOptions();
  @Mixin TargetOptions launch = new TargetOptions();

  enum Modes {
    STRONG,
    WEAK,
    BOTH
  }

  /** The modes that the user named, if any. */
  List<Mode> namedModes() {
    return modes.contains(Modes.BOTH)
        ? List.of(Mode.values())
        : modes.stream().distinct().map(mode -> Mode.valueOf(mode.name())).toList();
  }

  /** The rank counts that the user named, if any. */
  List<Integer> rankCounts() {
    return Ranges.rankCounts(ranks, 1_000_000);
  }

  void validate() {
    rankCounts();
    Axis.parse(grow);
    Sweep.parse(sweeps);
    Ranges.require("--scale", scale == null ? 1 : scale, 1e-9, 1e6);
    Ranges.require("--weak-ranks", weakRanks, 1, 1_000_000);
    Ranges.require("--timeout", timeout, 1, 100_000_000);
    results.repetitions();
    results.environment();
  }
}
