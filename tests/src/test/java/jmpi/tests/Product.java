package jmpi.tests;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The built product, run as a user runs it. */
public final class Product {
  private Product() {}

  /** The checkout. */
  public static Path root() {
    return testClasses().resolve("../../..").normalize();
  }

  /** The folder that holds the built {@code bin} and {@code lib}. */
  public static Path home() {
    return root().resolve("dist/target/jmpi");
  }

  /** The built archive; the test is skipped where there is none. */
  public static Path archive() {
    String[] names = home().getParent().toFile().list((_, name) -> name.endsWith(".tar.gz"));
    require(names.length > 0, "the archive, which -Dquick leaves out");
    return home().resolveSibling(names[0]);
  }

  /** The classes of this module, for {@code -cp}: a test's programs can be nested classes. */
  public static Path testClasses() {
    try {
      return Path.of(Product.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The java that runs the tests. */
  public static Path java() {
    return Path.of(System.getProperty("java.home"), "bin", "java");
  }

  /** A call of jmpirun. Words are strings, paths, numbers, lists, or a class of this module. */
  public static Command jmpirun(Object... words) {
    return tool("jmpirun", words);
  }

  public static Command jmpic(Object... words) {
    return tool("jmpic", words);
  }

  public static Command jmpibench(Object... words) {
    return tool("jmpibench", words);
  }

  public static Command jmpiq(Object... words) {
    return tool("jmpiq", words);
  }

  /** A call of any other command. */
  public static Command command(Object... words) {
    List<String> line = new ArrayList<>();
    add(line, List.of(words));
    return new Command(line);
  }

  private static Command tool(String name, Object... words) {
    return command(home().resolve("bin").resolve(name), List.of(words));
  }

  private static void add(List<String> line, Object word) {
    switch (word) {
      case List<?> several -> several.forEach(each -> add(line, each));
      case Class<?> main -> line.addAll(List.of("-cp", testClasses().toString(), main.getName()));
      default -> line.add(word.toString());
    }
  }

  /** Skips the test if something that it needs is missing, but fails it in CI. */
  public static void require(boolean present, String what) {
    if (!present && "true".equals(System.getenv("CI"))) {
      throw new AssertionError("CI lacks " + what);
    }
    if (!present) {
      System.err.println("Skipping a test that needs " + what);
    }
    assumeTrue(present, "needs " + what);
  }

  /** As {@link #require}, for a command on PATH. */
  public static void requireCommand(String name) {
    List<String> folders = List.of(System.getenv("PATH").split(":", -1));
    require(folders.stream().anyMatch(bin -> Files.isExecutable(Path.of(bin, name))), name);
  }
}
