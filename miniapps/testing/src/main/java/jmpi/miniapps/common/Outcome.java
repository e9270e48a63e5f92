package jmpi.miniapps.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import jmpi.Mpi;
import org.jspecify.annotations.NullMarked;

/**
 * How a run on threads ended.
 *
 * @param status the exit status
 * @param out what it printed
 * @param err its error message, if any
 * @param figures its results by JSON key; none if it failed
 */
@NullMarked
public record Outcome(int status, String out, String err, Map<String, Number> figures) {
  /** Runs all ranks as threads, with {@code folder} as the working folder. */
  public static Outcome of(Miniapp app, int ranks, Path folder, String... arguments) {
    ByteArrayOutputStream outBytes = new ByteArrayOutputStream();
    ByteArrayOutputStream errBytes = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(outBytes, true, UTF_8);
    PrintStream err = new PrintStream(errBytes, true, UTF_8);
    Miniapp.Ending[] endings = new Miniapp.Ending[1];
    Mpi.run(
        ranks,
        world -> {
          Miniapp.Ending own = app.runRank(world, folder, arguments, out, err);
          if (own.firstRank()) {
            endings[0] = own;
          }
        });
    Miniapp.Ending ending = endings[0];
    return new Outcome(
        ending.status(), outBytes.toString(UTF_8), errBytes.toString(UTF_8), ending.figures());
  }

  /** One result. */
  public double figure(String key) {
    Number value = figures.get(key);
    if (value == null) {
      throw new IllegalStateException("no figure " + key + "; status " + status + ": " + err);
    }
    return value.doubleValue();
  }
}
