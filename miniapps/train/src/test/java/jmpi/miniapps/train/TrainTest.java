package jmpi.miniapps.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import jmpi.miniapps.common.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run fails if its ranks end with different parameters, so each of these checks that too. */
class TrainTest {
  /** The last batch of an epoch has 2 images, so some ranks have none. */
  private static final String UNEVEN = "--images 72 --batch 35 --epochs 2 --augment";

  @TempDir Path folder;

  private Outcome run(int ranks, String arguments) {
    return Outcome.of(Train.APP, ranks, folder, arguments.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          3 | --model mlp |
          4 | --model cnn |
          2 | --model mlp | --resize-at 1:4,3:1,4:3
          """)
  void theNumberOfRanksChangesOnlyTheRounding(int ranks, String model, String resizes) {
    Outcome alone = run(1, UNEVEN + " " + model);
    Outcome together = run(ranks, UNEVEN + " " + model + (resizes == null ? "" : " " + resizes));

    assertThat(together.figures()).containsEntry("samples", 144L).containsEntry("steps", 6L);
    assertThat(together.figure("resizes")).isEqualTo(resizes == null ? 0 : 3);
    assertThat(together.figure("loss")).isCloseTo(alone.figure("loss"), withinPercentage(0.002));
    assertThat(together.out()).containsOnlyOnce("Training").containsOnlyOnce("Epoch 2: loss");
  }

  @Test
  void aShareOfSeveralPassesLearnsAsOneDoes() {
    String large = "--images 600 --batch 600 --epochs 3";

    assertThat(run(1, large).figure("loss"))
        .isCloseTo(run(3, large).figure("loss"), withinPercentage(0.002));
  }

  @Test
  void aRunRepeatsExactlyUnlessItsSeedChanges() {
    double checksum = run(3, UNEVEN).figure("checksum");

    assertThat(run(3, UNEVEN).figure("checksum")).isEqualTo(checksum);
    assertThat(run(3, UNEVEN + " --seed 2").figure("checksum")).isNotEqualTo(checksum);
  }

  /** One image has no variance, so the third joins the batch before, and one rank takes all. */
  @Test
  void resnet50HasItsPublishedSizeAndNeverNormalisesASingleImage() {
    Outcome outcome = run(2, "--model resnet50 --images 3 --batch 2 --rate 0.001");

    assertThat(outcome.figures())
        .containsEntry("parameters", 23_528_522L)
        .containsEntry("running_statistics", 53_120L)
        .containsEntry("steps", 1L)
        .containsEntry("samples", 3L);
  }

  @Test
  void theEpochThatReachesTheTargetIsReported() {
    Outcome outcome = run(2, "--images 1000 --batch 50 --epochs 3 --target-accuracy 0.9");

    assertThat(outcome.figure("accuracy")).isGreaterThan(0.9);
    assertThat(outcome.figure("epochs_to_target")).isLessThan(3);
    assertThat(outcome.figure("seconds_to_target")).isLessThan(outcome.figure("seconds"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --model vgg                    | 2 | --model takes mlp, cnn or resnet50
          --model resnet50 --batch 1     | 2 | at least 2 images
          --momentum 2                   | 2 | --momentum must be from 0 to 1
          --data absent                  | 2 | absent does not exist
          --data .                       | 2 | holds neither Fashion-MNIST
          --rate 1000 --batch 8 --steps 99 | 1 | try a lower --rate
          """)
  void aBadCallIsRefusedInOneLine(String arguments, int status, String message) {
    Outcome outcome = run(2, arguments);

    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome.err()).hasLineCount(1).contains(message);
  }
}
