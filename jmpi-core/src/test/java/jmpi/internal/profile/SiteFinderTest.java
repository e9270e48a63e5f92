package jmpi.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SiteFinderTest {
  private final SiteFinder finder = new SiteFinder();

  /** These frames count as the library's, so the site is JUnit's line that calls the test. */
  private String from(int depth) {
    return depth == 0 ? finder.get() : from(depth - 1);
  }

  @Test
  void bothWaysOfWalkingFindTheSameLine() {
    String byTrace = from(200);
    String byWalker = from(0);

    assertThat(byWalker).isEqualTo(byTrace).matches("org\\.junit\\..*\\(\\w+\\.java:\\d+\\)");
  }
}
