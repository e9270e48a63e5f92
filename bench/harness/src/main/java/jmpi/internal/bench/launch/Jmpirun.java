package jmpi.internal.bench.launch;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import jmpi.internal.bench.BenchException;

/**
 * Command lines for the jmpirun that was installed with this jmpibench.
 *
 * @param common options for every job, such as the hostfile
 */
public record Jmpirun(List<String> common) {
  private static final String MAVEN_PROPERTIES = "/META-INF/maven/jmpi/jmpibench/pom.properties";

  /** The command that runs a program, given as its name and then its arguments. */
  public List<String> command(List<String> options, List<String> program) {
    List<String> command = new ArrayList<>(List.of(script().toString(), "--oversubscribe"));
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
      throw BenchException.badInput("there is no %s; start this command by bin/jmpibench", script);
    }
    return script;
  }
}
