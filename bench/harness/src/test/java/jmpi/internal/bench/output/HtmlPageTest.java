package jmpi.internal.bench.output;

import static jmpi.internal.bench.Call.HEADER;
import static jmpi.internal.bench.Call.STUDY;
import static jmpi.internal.bench.Call.file;
import static jmpi.internal.bench.Call.jmpibench;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirDeletionStrategy;

class HtmlPageTest {
  /** Runs after the page has been laid out, and replaces it with what it finds there. */
  private static final String INSPECTOR =
      """
      <script>
      addEventListener('load', () => {
        const all = (selector, root = document) => [...root.querySelectorAll(selector)];
        const inside = (part, whole) => {
          const a = part.getBoundingClientRect(), b = whole.getBoundingClientRect();
          return a.left >= b.left - 1 && a.right <= b.right + 1
              && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
        };
        const plots = all('svg').filter(svg => svg.getBoundingClientRect().width > 300);
        const count = holds => plots.filter(holds).length;
        const bars = svg => all('line', svg).filter(line =>
            getComputedStyle(line).stroke == 'rgb(0, 114, 178)' && line.getBBox().width == 0
            && line.getBBox().height > 0);
        const ids = all('[id*=clip]').map(element => element.id);
        document.body.textContent = [
          'plots=' + plots.length,
          'ideal=' + count(svg => all('path', svg).some(path =>
              getComputedStyle(path).strokeDasharray != 'none' && path.getBBox().width > 200)),
          'errorBars=' + count(svg => bars(svg).length >= 8),
          'clipped=' + count(svg => all('text', svg).some(text => !inside(text, svg))),
          'sharedIds=' + (ids.length - new Set(ids).size),
          'rows=' + all('tbody tr').length,
          'fetched=' + performance.getEntriesByType('resource').length,
          'injected=' + all('img').length,
          'sideways=' + (document.documentElement.scrollWidth > innerWidth),
        ].join(' ');
      });
      </script>
      """;

  @TempDir(deletionStrategy = TempDirDeletionStrategy.IgnoreFailures.class)
  Path folder;

  @Test
  void pageShowsItsPlotsAndTablesInChromiumWithNothingFetched() throws Exception {
    Path marked = file(folder, "marked.csv", HEADER + "minife,</svg><img src=x>,weak,1,1,6\n");
    String page =
        jmpibench("report", STUDY.resolve("bare-metal.csv"), marked, "--format=html").out();
    assertThat(page).doesNotContain("<script");
    assertThat(openInChromium(file(folder, "page.html", page + INSPECTOR)))
        .contains(
            "plots=6 ideal=6 errorBars=6 clipped=0 sharedIds=0 rows=19 fetched=0 injected=0"
                + " sideways=false");
  }

  private String openInChromium(Path page) throws Exception {
    Optional<Path> chromium =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(directory -> Path.of(directory, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(chromium.isPresent() || "true".equals(System.getenv("CI")), "chromium is missing");
    List<String> command = new ArrayList<>(List.of(chromium.orElseThrow().toString()));
    command.addAll(
        List.of(
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--window-size=1300,900",
            "--user-data-dir=" + folder.resolve("profile"),
            "--dump-dom",
            page.toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox");
    }
    Path dom = folder.resolve("dom.html");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(browser.waitFor(100, TimeUnit.SECONDS)).as("Chromium ended").isTrue();
    } finally {
      browser.descendants().forEach(ProcessHandle::destroyForcibly);
      browser.destroyForcibly();
    }
    return Files.readString(dom);
  }
}
