package jmpi.launcher.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirDeletionStrategy;

class PageTest {
  private static final String MARKUP = "</title></svg><img src=x>\"&amp;";

  /** Replaces the page, once it has been laid out, with what it finds there. */
  private static final String INSPECTOR =
      """
      <script>
      onload = () => {
        const all = selector => [...document.querySelectorAll(selector)];
        const box = element => element.getBoundingClientRect();
        const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        const labels = all('svg text'), tips = selector => all(selector).map(tip => tip.parentNode);
        const cells = tips('figure:nth-of-type(2) rect title');
        const under = cell => document.elementsFromPoint(box(cell).left + 2, box(cell).top + 2)[1];
        cells[0].closest('svg').scrollIntoView();
        const outside = (a, b) => a.left < b.left || a.right > b.right || a.top < b.top || a.bottom > b.bottom;
        document.body.textContent = [
          'columns=' + tips('figure:nth-of-type(1) rect title').length / 2,
          'cells=' + cells.length,
          'tinyCells=' + cells.filter(cell => box(cell).width < 5).length,
          'shades=' + new Set(cells.map(cell => getComputedStyle(under(cell)).fill)).size,
          'collisions=' + labels.filter(a => labels.some(b => a != b && meet(box(a), box(b)))).length,
          'clipped=' + labels.filter(a => outside(box(a), box(a.closest('svg')))).length,
          'ranks=' + all('details tbody tr').length,
          'asText=' + all('h1, td').filter(a => a.textContent.includes('<img src=x>"&amp;')).length,
          'injected=' + all('img').length,
          'fetched=' + performance.getEntriesByType('resource').length,
          'sideways=' + (document.documentElement.scrollWidth > innerWidth),
          'long=' + (document.documentElement.scrollHeight > 3 * innerHeight),
        ].join(' ');
      };
      </script>
      """;

  @TempDir(deletionStrategy = TempDirDeletionStrategy.IgnoreFailures.class)
  Path folder;

  @Test
  void at128RanksChromiumShowsEveryRankLegiblyAndNamesAsText() throws Exception {
    String page = Page.of(MadeUp.ring(128, MARKUP));

    assertThat(page).doesNotContain("<script");
    assertThat(inChromium(page + INSPECTOR))
        .contains(
            "columns=128 cells=256 tinyCells=0 shades=2 collisions=0 clipped=0 ranks=128 asText=130"
                + " injected=0 fetched=0 sideways=false long=false");
  }

  @Test
  void past128RanksNeighboursShareACell() {
    assertThat(Page.of(MadeUp.ring(1000, "heat")))
        .contains("ranks 992-999 to ranks 0-7: 8.00 MB in 10 messages", "A cell adds up 8 senders");
  }

  private String inChromium(String html) throws Exception {
    boolean found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(bin -> Files.isExecutable(Path.of(bin, "chromium")));
    assumeTrue(found || "true".equals(System.getenv("CI")), "needs chromium");
    String flags =
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
            + " --disable-component-update --disable-sync --window-size=1300,1100 --dump-dom"
            + (System.getProperty("user.name").equals("root") ? " --no-sandbox" : "");
    List<String> words = new ArrayList<>(List.of(("chromium " + flags).split(" ", -1)));
    words.add("--user-data-dir=" + folder.resolve("browser"));
    words.add(Files.writeString(folder.resolve("page.html"), html).toUri().toString());
    File shown = folder.resolve("shown.html").toFile();
    Process chromium =
        new ProcessBuilder(words)
            .redirectOutput(shown)
            .redirectError(folder.resolve("log").toFile())
            .start();
    boolean ended = chromium.waitFor(100, TimeUnit.SECONDS);
    Stream.concat(chromium.descendants(), Stream.of(chromium.toHandle()))
        .toList()
        .forEach(ProcessHandle::destroyForcibly);
    assertThat(ended).as("Chromium ended").isTrue();
    return Files.readString(shown.toPath());
  }
}
