package jmpi.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every link of the manual leads to a file that is there, and to an anchor that it has. */
class LinksTest {
  private static final List<Extension> AS_ON_GITHUB =
      List.of(TablesExtension.create(), HeadingAnchorExtension.create());

  private final Map<Path, Document> parsed = new HashMap<>();

  @TempDir Path folder;

  @Test
  void theCheckoutHasNoDeadLink() {
    assertThat(deadLinks(Product.root())).isEmpty();
  }

  @Test
  void theArchiveHoldsWhatAUserNeedsAndHasNoDeadLink() {
    Product.command("tar", "xf", Product.archive(), "-C", folder, "--strip-components=1")
        .run()
        .succeeded();

    assertThat(
            List.of(
                "README.md",
                "Containerfile",
                "examples/src/main/java/jmpi/examples/Hello.java",
                "studies/eight-nodes.toml",
                "javadoc/jmpi/index.html",
                "javadoc/openmpi/index.html",
                "javadoc/mpj/index.html"))
        .allSatisfy(name -> assertThat(folder.resolve(name)).isRegularFile());
    assertThat(deadLinks(folder)).isEmpty();
  }

  @Test
  void aMissingFileOrAnchorIsFound() throws IOException {
    Files.writeString(
        folder.resolve("a.md"), "# A `b`, c\n[1](#a-b-c) [2](a.md#d) [3](b.md) [4](../)");

    assertThat(deadLinks(folder)).containsExactly("a.md: a.md#d", "a.md: b.md", "a.md: ../");
  }

  private List<String> deadLinks(Path root) {
    List<Path> pages = pagesUnder(root).toList();
    assertThat(pages).isNotEmpty();

    List<String> dead = new ArrayList<>();
    for (Path page : pages) {
      for (Element link : parse(page).select("a[href], img[src]")) {
        String address = link.attr(link.hasAttr("href") ? "href" : "src");
        if (!leadsSomewhere(URI.create(address), page, root)) {
          dead.add(root.relativize(page) + ": " + address);
        }
      }
    }
    return dead;
  }

  private static Stream<Path> pagesUnder(Path path) {
    String[] names = path.toFile().list((_, name) -> !name.matches("target|\\..*"));
    return names == null
        ? Stream.of(path).filter(LinksTest::isPage)
        : Stream.of(names).map(path::resolve).flatMap(LinksTest::pagesUnder);
  }

  /** Other sites are not asked, so that the test needs no network. */
  private boolean leadsSomewhere(URI link, Path page, Path root) {
    if (link.isAbsolute()) {
      return true;
    }
    Path target = link.getPath().isEmpty() ? page : page.resolveSibling(link.getPath()).normalize();
    String anchor = link.getFragment();
    return target.startsWith(root)
        && Files.exists(target)
        && (anchor == null
            || anchor.isEmpty()
            || (isPage(target) && parse(target).getElementById(anchor) != null));
  }

  private static boolean isPage(Path file) {
    return file.toString().endsWith(".md") || file.toString().endsWith(".html");
  }

  private Document parse(Path page) {
    return parsed.computeIfAbsent(page, _ -> Jsoup.parse(html(page)));
  }

  private static String html(Path page) {
    try {
      String text = Files.readString(page);
      return page.toString().endsWith(".html")
          ? text
          : HtmlRenderer.builder()
              .extensions(AS_ON_GITHUB)
              .build()
              .render(Parser.builder().extensions(AS_ON_GITHUB).build().parse(text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
