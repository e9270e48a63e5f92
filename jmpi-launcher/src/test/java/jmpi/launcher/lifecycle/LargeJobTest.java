package jmpi.launcher.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntConsumer;
import jmpi.launcher.StepCounter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ten times the ranks, on ten times the hosts, must take the machine ten times the steps. */
class LargeJobTest {
  private static final int RANKS_PER_HOST = 10;

  /** Starts, grows by a tenth, shrinks by two ranks, and finishes. */
  public static final class Resizes implements IntConsumer {
    @Override
    public void accept(int ranks) {
      SimulatedJob job = new SimulatedJob(1, ranks / RANKS_PER_HOST, RANKS_PER_HOST, false, false);
      for (int size : List.of(ranks * 11 / 10, ranks * 11 / 10 - 2)) {
        job.settle();
        job.askForSize(size);
      }
      job.settle();
      assertThat(job.effects(Effect.Reply.class))
          .extracting(Effect.Reply::resized)
          .containsExactly(true, true);
      job.finish();
      assertThat(job.machine.failure()).isEmpty();
    }
  }

  /** One rank exits before init, and all the others are ended. */
  public static final class Fails implements IntConsumer {
    @Override
    public void accept(int ranks) {
      SimulatedJob job = new SimulatedJob(1, ranks / RANKS_PER_HOST, RANKS_PER_HOST, false, false);
      while (!job.program.ranks.containsKey(ranks - 1)) {
        job.step();
      }
      job.program.ranks.get(ranks - 1).exit(0, false);
      job.finish();
      assertThat(job.machine.failure().orElseThrow().message()).contains("without calling init");
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {Resizes.class, Fails.class})
  void theStepsGrowLinearlyTo10000Ranks(Class<?> scenario) throws ReflectiveOperationException {
    IntConsumer counted =
        (IntConsumer)
            new StepCounter(JobMachine.class)
                .loadClass(scenario.getName())
                .getConstructor()
                .newInstance();
    long small = StepCounter.count(() -> counted.accept(1000));
    long large = StepCounter.count(() -> counted.accept(10_000));
    assertThat((double) large / small).as("%d steps over %d", large, small).isBetween(9.0, 11.0);
  }
}
