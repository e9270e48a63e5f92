package jmpi.miniapps.common;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangeTest {
  @ParameterizedTest
  @CsvSource({"0, 3", "2, 7", "12, 4", "100, 7", "9000000000000000001, 13"})
  void sharesAreEvenCoverTheRangeAndKnowTheirOwner(long total, int parts) {
    long next = 0;
    for (int part = 0; part < parts; part++) {
      Range share = Range.share(total, parts, part);
      assertThat(share.start()).isEqualTo(next);
      assertThat(share.length()).isBetween(total / parts, Math.ceilDiv(total, parts));
      if (share.length() > 0) {
        assertThat(Range.owner(total, parts, share.start())).isEqualTo(part);
        assertThat(Range.owner(total, parts, share.end() - 1)).isEqualTo(part);
      }
      next = share.end();
    }
    assertThat(next).isEqualTo(total);
  }
}
