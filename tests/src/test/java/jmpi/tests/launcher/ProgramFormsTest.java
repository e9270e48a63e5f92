package jmpi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProgramFormsTest {
  private static final List<String> AWKWARD = List.of("a b", "$(id) '\"", "", "-np", "@x");

  @TempDir static Path folder;

  @BeforeAll
  static void compile() throws IOException {
    Files.createDirectories(folder.resolve("src/demo"));
    Files.writeString(
        folder.resolve("src/demo/Hello.java"),
        """
        \uFEFFpackage demo;\r
        public class Hello {\r
          public static void main(String[] arguments) {
            try (jmpi.Mpi mpi = jmpi.Mpi.init()) {
              System.out.println(Words.of(mpi.world()) + java.util.List.of(arguments));
            }
          }
        }""");
    Files.writeString(
        folder.resolve("src/demo/Words.java"),
        """
        package demo;
        class Words {
          static String of(jmpi.Communicator world) { return world.rank() + "/" + world.size(); }
        }""");
    String hello = Files.readString(folder.resolve("src/demo/Hello.java"));
    Files.writeString(folder.resolve("Hello.java"), hello.substring(1));
    Product.jmpic("-d", "classes", "Hello.java", "src/demo/Words.java")
        .in(folder)
        .run()
        .succeeded();
    Files.createDirectories(folder.resolve("lib"));
    String jar = folder.resolve("lib/hello.jar").toString();
    String classes = folder.resolve("classes").toString();
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cfe", jar, "demo.Hello", "-C", classes, ".");
    Files.writeString(folder.resolve("options"), "# for java\r\n-cp \"lib/*\"\r\n");
    new Stage(folder)
        .script("wrapper", "exec java -cp \"$JMPI_CLASSPATH:classes\" demo.Hello \"$@\"");
    new Stage(folder).script("tools/tool", "exec ./wrapper \"$@\"");
    Files.writeString(new Stage(folder).script("from-windows", ""), "#!/bin/sh\r\ntrue\r\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-cp classes demo.Hello",
        "lib/hello.jar",
        "src/demo/Hello.java",
        "java -Xmx64m -XX:+UseG1GC -cp classes demo.Hello",
        "java @options demo.Hello",
        "-wdir lib java -jar hello.jar",
        "-dev multicore -jar lib/hello.jar",
        "env A=1 java -cp classes demo.Hello",
        "-x PATH=tools:/usr/bin:/bin tool",
        "./wrapper"
      })
  void everyFormOfProgramFormsOneWorldAndGetsItsArgumentsAsTyped(String program) {
    Result result =
        Product.jmpirun("-np", 2, List.of(program.split(" ", -1)), AWKWARD)
            .under("sh", "-c", "exec \"$0\" \"$@\" \"$(printf '\\303\\251')\"")
            .env("LC_ALL", "C.UTF-8")
            .in(folder)
            .run();

    String expected = AWKWARD.toString().replace("]", ", é]");
    assertThat(result.succeeded().lines())
        .containsExactlyInAnyOrder("0/2" + expected, "1/2" + expected);
    assertThat(result.err()).isEmpty();
  }

  @Test
  void programsSeparatedByAColonShareAWorld() {
    Result result =
        Product.jmpirun("-n", 1, "lib/hello.jar", "a", ":", "--np", 2, "lib/hello.jar", "b")
            .in(folder)
            .run();

    assertThat(result.succeeded().lines()).containsExactlyInAnyOrder("0/3[a]", "1/3[b]", "2/3[b]");
  }

  @Test
  void scriptsGetTheirRankAndOpenMpisOptionsAreTolerated() {
    Result result =
        Product.jmpirun(
                List.of("--allow-run-as-root", "--oversubscribe", "--mca", "btl", "self,tcp"),
                List.of("-np", 2, "-x", "A=b c", "sh", "-c"),
                "echo $OMPI_COMM_WORLD_RANK $OMPI_COMM_WORLD_SIZE $OMPI_COMM_WORLD_LOCAL_RANK $A")
            .run();

    assertThat(result.succeeded().lines()).containsExactlyInAnyOrder("0 2 0 b c", "1 2 1 b c");
    assertThat(result.messages()).isEmpty();
  }

  @Test
  void genvReachesEveryProgramAndMcaMayFollowAColon() {
    List<String> echo = List.of("-n", "1", "sh", "-c", "echo $JMPI_RANK $A $B");
    Result result =
        Product.jmpirun(
                List.of("-genv", "A", "a", "-genv", "B", "b", echo, ":"),
                List.of("-env", "B", "own", "--mca", "frob", "1", echo))
            .run();

    assertThat(result.succeeded().lines()).containsExactlyInAnyOrder("0 a b", "1 a own");
    assertThat(result.messages()).singleElement().asString().contains("--mca frob 1 has no effect");
  }

  @Test
  void aRanksOwnSettingReplacesTheAgentsDefault() {
    Result result =
        Product.jmpirun("-np", 2, "--transport", "tcp", Scenario.class, "succeed")
            .env("JMPI_TCP_BIND", "no such")
            .run();

    assertThat(result.exitedWith(1).err()).contains("tcp.bind", "no such");
  }

  @Test
  void threadsShareAJvmButNotTheirStatics() {
    Result result =
        Product.jmpirun("-np", 3, "--transport", "threads", Scenario.class, "succeed").run();

    assertThat(result.succeeded().lines())
        .hasSize(3)
        .allMatch(line -> line.endsWith("sum 3 mains 1"));
    assertThat(result.lines().stream().map(line -> line.split(" ", -1)[1]).distinct()).hasSize(1);
  }

  public static final class Heap {
    public static void main(String[] arguments) {
      System.out.println(Runtime.getRuntime().maxMemory());
    }
  }

  @Test
  void theHeapsOfMoreRanksThanCoresFitTheHostTogether() {
    int ranks = 6;
    long memory =
        ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class)
            .getTotalMemorySize();

    List<String> heaps = Product.jmpirun("-np", ranks, Heap.class).run().succeeded().lines();

    assertThat(heaps).hasSize(ranks);
    assertThat(heaps.stream().mapToLong(Long::parseLong).sum()).isBetween(memory / 2, memory);
  }

  @Test
  void aSmallHeapOfTheUsersOwnClashesWithNoOptionOfOurs() {
    Result result = Product.jmpirun("-np", 2, "-J-Xmx24m", Heap.class).run();

    assertThat(result.succeeded().lines())
        .hasSize(2)
        .allMatch(line -> line.matches("\\d+") && Long.parseLong(line) <= 24 << 20);
  }

  @Test
  void aDryRunStartsNothing() {
    Result result = Product.jmpirun("--dry-run", "-np", 2, "touch", "made").in(folder).run();

    assertThat(result.succeeded().lines())
        .containsExactly("0 localhost touch made", "1 localhost touch made");
    assertThat(folder.resolve("made")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -np 2                              | no program to run
          -np 0 true                         | -np takes 1 to
          -np 2 minifee                      | minifee is not a class
          -np 2 java -cp classes demo.Missing | no class demo.Missing
          -np 2 options.jar                  | no such file
          -np 2 ./options                    | is not executable
          -np 2 ./from-windows               | ends in CRLF
          -np 2 -wdir nowhere true           | there is no folder
          -np 2 --transport threads true     | not the command true
          """)
  void aWrongCallGetsOneMessageAndStatus2(String line, String message) {
    Result result = Product.jmpirun(List.of(line.split(" ", -1))).in(folder).run().exitedWith(2);

    assertThat(result.err().lines()).singleElement().asString().contains(message);
  }

  @Test
  void aSourceThatDoesNotCompileIsReportedOnceAndLeavesNoClasses(@TempDir Path temporary)
      throws IOException {
    Path source = Files.writeString(folder.resolve("Bad.java"), "void main() {\n  int x = y;\n}");

    Result result =
        Product.jmpirun("-np", 2, source)
            .env("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + temporary)
            .run();

    assertThat(result.exitedWith(2).err()).containsOnlyOnce("Bad.java:2");
    assertThat(temporary).isEmptyDirectory();
  }
}
