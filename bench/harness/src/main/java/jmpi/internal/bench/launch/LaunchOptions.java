package jmpi.internal.bench.launch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
      description = "One more word for jmpirun's options, such as --jmpirun=-J-Xmx4g. Repeatable.")
  List<String> words = new ArrayList<>();

  /** The hostfile, if one was named. */
  public Optional<Path> hostfile() {
    return Optional.ofNullable(hostfile).map(Path::toAbsolutePath);
  }

  /** jmpirun with these options. */
  public Jmpirun jmpirun() {
    List<String> common = new ArrayList<>();
    hostfile().ifPresent(file -> common.addAll(List.of("-hostfile", file.toString())));
    common.addAll(words);
    return new Jmpirun(common);
  }
}
