package jmpi.internal.bench.scale;

import java.util.ArrayList;
import java.util.List;
import jmpi.internal.bench.BenchException;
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
      description = "Of minife, minimd, cloverleaf, minixyce and a study's own (default: all).")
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
      description = "The rank counts (default: 1, and up to three counts that end at all cores).")
  List<Integer> ranks = new ArrayList<>();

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

  void validate() {
    ranks.forEach(count -> BenchException.requireRange("--ranks", count, 1, 1_000_000));
    BenchException.requireRange("--scale", scale == null ? 1 : scale, 1e-9, 1e6);
    BenchException.requireRange("--weak-ranks", weakRanks, 1, 1_000_000);
    BenchException.requireRange("--timeout", timeout, 1, 100_000_000);
    results.repetitions();
    results.environment();
  }
}
