package jmpi.internal.bench.launch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where and how jobs run. */
public final class LaunchOptions {
  @Option(
      names = {"--hostfile", "-hostfile"},
      paramLabel = "FILE",
      description = "The hosts to run on (default: the scheduler's allocation, or this machine).")
  @Nullable Path hostfile;

  @Option(
      names = "--jmpirun",
      paramLabel = "WORD",
      parameterConsumer = JmpirunWord.class,
      description = "One more word for jmpirun's options, such as --jmpirun=-J-Xmx4g. Repeatable.")
  List<String> words = new ArrayList<>();

  /** What these options say. */
  public Target target() {
    return new Target(Objects.toString(hostfile, ""), List.copyOf(words), "", "", "", "");
  }
}
