package jmpi.internal.bench.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import jmpi.internal.bench.launch.Invocation.Outcome;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/**
 * A command in an MpiCluster's launcher pod, timed there. A job's status holds under 4 KB of
 * output, so the output comes compressed, and further jobs fetch what does not fit.
 */
record PodRun(MpiCluster cluster, List<String> command, Duration limit) {
  private static final int PAGE_CHARS = 3600;
  private static final Duration PAGE_LIMIT = Duration.ofMinutes(5);

  /** The last bytes of standard output, and the first of standard error, that are kept. */
  private static final int MAX_OUT_BYTES = 256 << 10;

  private static final int MAX_ERR_BYTES = 16 << 10;

  /** Prints a line of status, nanoseconds and packed length, and then the first page. */
  private String script() {
    return """
        mark() { tr '\\r' '\\n' | sed "s/^/$1/"; }
        start=$(date +%%s%%N)
        %s >jmpibench.out 2>jmpibench.err </dev/null
        status=$? end=$(date +%%s%%N)
        { tail -c %s jmpibench.out | mark o; echo; head -c %s jmpibench.err | mark e; } |
          gzip | base64 | tr -d '\\n' >jmpibench.packed
        echo $status $((end - start)) $(wc -c <jmpibench.packed)
        head -c %s jmpibench.packed
        exit $status
        """
        .formatted(
            command.stream().map(Text::shellQuoted).collect(Collectors.joining(" ")),
            MAX_OUT_BYTES,
            MAX_ERR_BYTES,
            PAGE_CHARS);
  }

  Outcome run(Consumer<String> out, Consumer<String> err) {
    MpiCluster.Ending ending = cluster.run(script(), limit);
    if (ending.text("result").equals("DeadlineExceeded")) {
      return new Outcome((double) limit.toSeconds(), "no end within " + limit.toSeconds() + " s");
    }
    ErrorLines errors = new ErrorLines();
    String[] words = ending.text("stdout").strip().split("\\s+", -1);
    if (!ending.text("stdout").matches("\\d{1,3} \\d{1,18} [1-9]\\d{0,5}\n\\S+\\s*")) {
      (ending.text("message") + "\n" + ending.text("stderr")).lines().forEach(errors::keep);
      return errors.failure(0, "its MpiJob left no result");
    }
    String packed = whole(words[3], Integer.parseInt(words[2]), ending.text("executionFolder"));
    for (String line : unpack(packed).lines().filter(each -> each.length() > 1).toList()) {
      (line.startsWith("e") ? err.andThen(errors::keep) : out).accept(line.substring(1));
    }
    long nanos = Long.parseLong(words[1]);
    return words[0].equals("0")
        ? new Outcome(nanos * 1e-9, "")
        : errors.failure(nanos, "exit status " + words[0]);
  }

  private String whole(String firstPage, int length, String folder) {
    StringBuilder packed = new StringBuilder(firstPage);
    while (packed.length() < length) {
      String line =
          "tail -c +%s %s | head -c %s"
              .formatted(
                  packed.length() + 1, Text.shellQuoted(folder + "/jmpibench.packed"), PAGE_CHARS);
      String page = cluster.run(line, PAGE_LIMIT).text("stdout").strip();
      if (page.isEmpty()) {
        throw CommandException.failed("cannot read the rest of the output in %s", folder);
      }
      packed.append(page);
    }
    return packed.toString();
  }

  private static String unpack(String packed) {
    try (InputStream in =
        new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
      return new String(in.readNBytes(2 * (MAX_OUT_BYTES + MAX_ERR_BYTES)), UTF_8);
    } catch (IOException | IllegalArgumentException e) {
      throw CommandException.failed("an MpiJob's output is damaged: %s", e);
    }
  }
}
