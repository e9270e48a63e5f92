package jmpi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs in a shell whose locale, limits or hosts are not as they should be. */
class SurroundingsTest {
  private static final Path JMPIRUN = Product.home().resolve("bin/jmpirun");

  @TempDir Path folder;

  /** Prints the last letter of its argument, its variable and its folder, as numbers. */
  public static final class Letters {
    public static void main(String[] arguments) {
      for (String text :
          List.of(arguments[0], System.getenv("A"), System.getProperty("user.dir"))) {
        System.out.println(text.codePointBefore(text.length()));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"LC_ALL=C", "LANG=tlh_QS.UTF-8"})
  void lettersOutsideAsciiArriveInAnyLocale(String locale) {
    // The shell makes the letter, so that this JVM's own locale does not matter.
    String script =
        "e=$(printf '\\303\\251'); mkdir $e; unset LC_ALL LC_CTYPE; env \"$0\" \"$1\" -np 1 -x A=$e"
            + " -wdir $e $2 $3 $4 $e; rmdir $e";
    Result result =
        Product.command("sh", "-c", script, locale, JMPIRUN, Letters.class).in(folder).run();

    assertThat(result.succeeded().lines()).containsExactly("233", "233", "233");
  }

  @Test
  void aLowLimitOnOpenFilesIsRaisedOrNamed() {
    Product.require(Files.exists(Path.of("/proc/self/limits")), "Linux");
    String limited = "ulimit -n 60; ";
    boolean mayRaise = Product.command("sh", "-c", limited + "ulimit -n 999").run().status() == 0;
    Result result = Product.command("sh", "-c", limited + "exec \"$0\" -np 20 true", JMPIRUN).run();

    if (mayRaise) {
      result.succeeded();
    } else {
      assertThat(result.exitedWith(1).messages())
          .singleElement()
          .asString()
          .contains("open files is 60", "at least 108", "ulimit -n 1024");
    }
  }

  @Test
  void ranksInheritALimitThatJmpirunHasRaised() {
    Product.require(Files.exists(Path.of("/proc/self/limits")), "Linux");
    Result result =
        Product.command("sh", "-c", "ulimit -Sn 60; exec \"$0\" -np 1 sh -c 'ulimit -n'", JMPIRUN)
            .env("JAVA_TOOL_OPTIONS", "-XX:-MaxFDLimit") // Or the JVM would raise it first.
            .run();

    assertThat(Integer.parseInt(result.succeeded().out().strip())).isGreaterThan(200);
  }

  @Test
  void aStartSaysWhichHostItWaitsFor() throws IOException {
    Path silent = new Stage(folder).script("silent", "exec sleep 100");
    try (Running job = Product.jmpirun("--launch-agent", silent, "-H", "a,b", "true").start()) {
      job.until(() -> job.err().matches("(?s).*waiting for [ab].* to answer\n.*"), "the notice");
    }
  }
}
