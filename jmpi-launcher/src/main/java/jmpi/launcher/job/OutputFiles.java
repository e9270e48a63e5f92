package jmpi.launcher.job;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files that ranks' output goes to. Any thread may call it. */
final class OutputFiles {
  private final OutputRules rules;
  private final RankLabels labels;
  private final Map<File, LineMerger> outs = new HashMap<>();
  private final Map<File, LineMerger> errs = new HashMap<>();
  private volatile @Nullable String problem;

  OutputFiles(OutputRules rules, RankLabels labels) {
    this.rules = rules;
    this.labels = labels;
  }

  /** Makes a rank's files empty, unless this job has used them already. */
  synchronized void create(int rank) {
    if (!rules.outFile().isEmpty()) {
      merger(rank, false);
    }
    if (!rules.errFile().isEmpty() && !rules.merge()) {
      merger(rank, true);
    }
  }

  synchronized void take(int rank, boolean error, byte[] bytes) {
    LineMerger merger = merger(rank, error);
    merger.take(rank, bytes);
    // A file of one rank and stream need not wait for the end of a line.
    String pattern = rules.file(error).replace("%%", "");
    if (!rules.outFile().equals(rules.errFile())
        && (pattern.contains("%r") || pattern.contains("%R"))) {
      merger.flush();
    }
  }

  private LineMerger merger(int rank, boolean error) {
    File file = new File(labels.fill(rules.file(error), rank, error)).getAbsoluteFile();
    if (!outs.containsKey(file) && !errs.containsKey(file)) {
      Optional.ofNullable(file.getParentFile()).ifPresent(File::mkdirs);
      write(file, new byte[0], false);
    }
    return (error ? errs : outs)
        .computeIfAbsent(
            file,
            _ ->
                new LineMerger(
                    bytes -> write(file, bytes, true),
                    writer -> labels.fill(rules.prefix(), writer, error),
                    error || rules.merge()));
  }

  /** No file stays open, since a job may have more ranks than jmpirun may have open files. */
  private void write(File file, byte[] bytes, boolean append) {
    try (OutputStream out = new FileOutputStream(file, append)) {
      out.write(bytes);
    } catch (IOException e) {
      if (problem == null) {
        String cause = String.valueOf(e.getMessage()).replace(file + " ", "");
        problem = "cannot write the ranks' output to " + file + ": " + cause;
      }
    }
  }

  synchronized void flush() {
    outs.values().forEach(LineMerger::flush);
    errs.values().forEach(LineMerger::flush);
  }

  /** What went wrong first, if anything has. */
  Optional<String> problem() {
    return Optional.ofNullable(problem);
  }
}
