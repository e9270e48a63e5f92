package jmpi.internal.bench.launch;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import jmpi.internal.text.CommandException;

/**
 * Command lines for the jmpirun that was installed with this jmpibench.
 *
 * @param common options for every job, such as the hostfile
 * @param cluster where it is not that one, but the one in an MpiCluster's image
 */
public record Jmpirun(List<String> common, Optional<MpiCluster> cluster) {
  private static final String MAVEN_PROPERTIES = "/META-INF/maven/jmpi/jmpibench/pom.properties";

  /** The one on this machine. */
  public Jmpirun(List<String> common) {
    this(common, Optional.empty());
  }

  /** The same, with more options for every job. */
  public Jmpirun with(List<String> options) {
    return new Jmpirun(Stream.concat(common.stream(), options.stream()).toList(), cluster);
  }

  /** Any command, to be run where this jmpirun is. */
  public Invocation invocation(List<String> command, Duration limit) {
    return new Invocation(command, Map.of(), Path.of("").toAbsolutePath(), limit, cluster);
  }

  /** The command that runs a program, given as its name and then its arguments. */
  public List<String> command(List<String> options, List<String> program) {
    String name = cluster.isPresent() ? "jmpirun" : script().toString();
    List<String> command = new ArrayList<>(List.of(name, "--oversubscribe"));
    command.addAll(common);
    command.addAll(options);
    command.addAll(program);
    return command;
  }

  /** The product's name and version. */
  public static String version() {
    Properties properties = new Properties();
    try (InputStream in = Jmpirun.class.getResourceAsStream(MAVEN_PROPERTIES)) {
      if (in != null) {
        properties.load(in);
      }
    } catch (IOException e) {
      throw new IllegalStateException("cannot read " + MAVEN_PROPERTIES, e);
    }
    return ("jmpi " + properties.getProperty("version", "")).strip();
  }

  private static Path script() {
    String name = File.separatorChar == '\\' ? "jmpirun.cmd" : "jmpirun";
    Path script = Path.of(System.getProperty("jmpi.home", ""), "bin", name).toAbsolutePath();
    if (!Files.isRegularFile(script)) {
      throw CommandException.badInput(
          "there is no %s; start this command by bin/jmpibench", script);
    }
    return script;
  }
}
