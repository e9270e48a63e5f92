package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.spi.ToolProvider;
import jmpi.Malleable;
import jmpi.Mpi;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A modular program on n1, which sees its folder, and on n2, which does not. */
class ModulesAndFilesTest {
  private static final TestHosts HOSTS = TestHosts.shared();
  private static Path work;

  @BeforeAll
  static void compile() {
    work = HOSTS.write("modular/module-info.java", "module app { requires jmpi; }").getParent();
    HOSTS.write(
        "modular/demo/Main.java",
        """
        package demo;
        import java.nio.file.*;
        public class Main {
          public static void main(String[] arguments) throws Exception {
            try (jmpi.Mpi mpi = jmpi.Mpi.init()) {
              String line = Main.class.getModule().getName() + " " + mpi.world().allReduce(1, jmpi.Op.SUM);
              line += " " + Object.class.getModule().isExported("jdk.internal.misc", jmpi.Mpi.class.getModule());
              for (String name : arguments) {
                line += " " + Files.readString(Path.of(name.replace("--in=", "")));
              }
              System.out.println(line);
            }
          }
        }
        """);
    Product.jmpic("-d", "mods/app", "module-info.java", "demo/Main.java")
        .in(work)
        .run()
        .succeeded();
    HOSTS.hide("n2", work);
  }

  private static Result run(Object... words) {
    Command job = Product.jmpirun("-host", "n1,n2", List.of(words));
    return HOSTS.on("head", job.under("env", "-C", work.toString())).run();
  }

  @Test
  void modulesAndInputFilesReachAHostThatLacksThem() {
    HOSTS.write("modular/deck.in", "deck");
    HOSTS.write("modular/it's data/deep/a.txt", "deep");
    Path outside = HOSTS.write("elsewhere/b.txt", "outside");
    HOSTS.hide("n2", outside.getParent());

    Result result =
        run(
            List.of("--files", "deck.in,it's data", "--preload-files", outside),
            List.of("-p", "mods", "-m", "app/demo.Main"),
            List.of("deck.in", "it's data/deep/a.txt", "--in=" + outside, "../elsewhere/b.txt"));

    String line = "app 2 true deck deep outside outside";
    assertThat(result.succeeded().lines()).containsExactly(line, line);
    assertThat(result.err()).isEmpty();
  }

  @Test
  void whatRanksWriteStaysAndSpoilsNeitherTheHostsFilesNorTheNextJob() {
    Path own = HOSTS.write("results/in.txt", "input");
    HOSTS.write("results/unchanged.txt", "");
    HOSTS.hide("n2", own.getParent());
    HOSTS.on("n2", "sh", "-c", "printf own >" + own).run().succeeded();
    List<Object> job =
        List.of(
            List.of("-host", "n2", "-wdir", own.getParent(), "--files", "in.txt,unchanged.txt"),
            List.of("sh", "-c", "cat in.txt; printf changed >in.txt; printf result >out.txt"));

    assertThat(HOSTS.jmpirun(job).run().succeeded().lines()).containsExactly("input");
    assertThat(HOSTS.jmpirun(job).run().succeeded().lines()).containsExactly("input");

    // The agent tidies up after jmpirun has hung up.
    Instant deadline = Instant.now().plus(Duration.ofSeconds(30));
    while (!HOSTS.on("n2", "find", own.getParent(), "-name", "unch*").run().out().isEmpty()) {
      assertThat(Instant.now()).isBefore(deadline);
    }
    assertThat(HOSTS.on("n2", "grep", "-rh", "", own.getParent()).run().lines())
        .containsExactlyInAnyOrder("own", "changed", "changed", "result", "result");
  }

  /** Says how it starts, saves in a relative folder, and does not finish. */
  public static final class Unfinished {
    public static void main(String[] arguments) {
      Malleable job = Malleable.of(Mpi.init().world(), "unfinished");
      job.checkpointIn(Path.of("saved"), Duration.ZERO);
      System.out.println(job.safePoint());
      job.safePoint();
      Runtime.getRuntime().halt(3);
    }
  }

  @Test
  void theSameCommandResumesThoughItsFilesMoveAndOtherPropertiesAreRefused() {
    Path deck = HOSTS.write("resumed/deck.in", "deck");
    HOSTS.hide("n2", deck.getParent());
    List<Object> job =
        List.of("-host", "n2", "-wdir", deck.getParent(), "--files", deck, Unfinished.class, deck);

    assertThat(HOSTS.jmpirun("-Dheat=100", job).run().lines()).containsExactly("FRESH");
    assertThat(HOSTS.jmpirun("-Dheat=100", job).run().lines()).containsExactly("RESTORED");
    assertThat(HOSTS.jmpirun("-Dheat=999", job).run().exitedWith(1).err())
        .contains("it was saved by", deck + " -Dheat#", "--resume");
  }

  @Test
  void anImageOfJlinkRunsByItsLauncher() throws IOException {
    String[] options = {
      "--module-path=" + Product.home().resolve("lib") + ":" + work.resolve("mods"),
      "--add-modules=app",
      "--launcher=app=app/demo.Main",
      "--output=" + work.resolve("image")
    };
    assertThat(ToolProvider.findFirst("jlink").orElseThrow().run(System.out, System.err, options))
        .isZero();
    Files.writeString(work.resolve("a b"), "read");

    Result result = run("--files", "a b", "image/bin/app", "a b");

    assertThat(result.succeeded().lines()).containsExactly("app 2 true read", "app 2 true read");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void aSourceFileOfAModuleRunsOnTheClassPath() {
    Result result = Product.jmpirun("-np", 1, "demo/Main.java").in(work).run();

    assertThat(result.succeeded().lines()).containsExactly("null 1 true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -p mods -m other/demo.Main                    | there is no module other in
          -p mods --module=app                          | module app names no main class
          java -p mods -m app/demo.Other                | there is no class demo.Other in module app
          --transport threads -p mods -m app/demo.Main  | cannot give each rank modules of its own
          --files mods,absent.in hostname               | --files: there is no
          """)
  void aWrongCallIsNamedOnce(String words, String message) {
    Result result = Product.jmpirun(List.of(words.split(" ", -1))).in(work).run();

    assertThat(result.exitedWith(2).messages()).singleElement().asString().contains(message);
  }
}
