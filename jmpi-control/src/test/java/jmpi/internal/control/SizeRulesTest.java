package jmpi.internal.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SizeRulesTest {
  @Test
  void aFactorAllowsTheSizeTimesOrOverItsPowers() {
    SizeRules sizes = SizeRules.of(0, 30, 0, 2);

    assertThat(IntStream.rangeClosed(1, 50).filter(n -> sizes.objection(12, n).isEmpty()))
        .containsExactly(3, 6, 12, 24);
    assertThat(sizes.objection(12, 7)).hasValue("it resizes by a factor of 2, to 3, 6, 12, 24");
    assertThat(sizes.fitting(12, 11)).isEqualTo(6);
    assertThat(sizes.fitting(12, 2)).isEqualTo(3);
  }

  @Test
  void theNarrowerOfTheUsersAndTheProgramsLimitsHold() {
    SizeRules sizes = SizeRules.of(2, 16, 6, 3).within(SizeRules.of(0, 8, 4, 2));

    assertThat(sizes).isEqualTo(new SizeRules(2, 8, 6, 2));
    assertThat(sizes.objection(4, 1)).hasValue("its minimum is 2");
    assertThat(sizes.objection(4, 16)).hasValue("its maximum is 8");
  }

  @Test
  void rulesThatAllowNothingKeepTheSize() {
    assertThat(SizeRules.of(5, 0, 0, 0).within(SizeRules.of(0, 3, 0, 0)).fitting(4, 9))
        .isEqualTo(4);
  }
}
