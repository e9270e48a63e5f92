package jmpi.internal.schedule.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import jmpi.internal.schedule.HostLayout;
import jmpi.internal.schedule.Reduction;
import jmpi.internal.schedule.Schedule;
import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;
import jmpi.internal.schedule.algorithm.Planner;
import org.junit.jupiter.api.Test;

class SimulatorTest {
  private static final Span WORD = Span.output(8);

  private static List<Schedule> twoRanks(BiConsumer<ScheduleBuilder, Integer> withPeer) {
    return Stream.of(1, 0)
        .map(
            peer -> {
              ScheduleBuilder plan = new ScheduleBuilder();
              withPeer.accept(plan, peer);
              return plan.build();
            })
        .toList();
  }

  @Test
  void ranksThatBothSendFirstDeadlock() {
    List<Schedule> schedules =
        twoRanks(
            (plan, peer) -> {
              plan.send(peer, WORD);
              plan.await();
              plan.receive(peer, WORD);
            });
    assertThatThrownBy(() -> DataFlow.trace(schedules)).hasMessageContaining("deadlock");
  }

  @Test
  void receivingIntoWhatIsBeingSentIsRefused() {
    List<Schedule> schedules =
        twoRanks(
            (plan, peer) -> {
              plan.send(peer, WORD);
              plan.receive(peer, WORD);
            });
    assertThatThrownBy(() -> DataFlow.trace(schedules)).hasMessageContaining("a transfer uses");
  }

  @Test
  void messagesOfDifferentLengthsAreRefused() {
    List<Schedule> schedules =
        twoRanks(
            (plan, peer) -> {
              plan.send(peer, Span.input(4));
              plan.receive(peer, WORD);
            });
    assertThatThrownBy(() -> DataFlow.trace(schedules)).hasMessageContaining("differs in length");
  }

  @Test
  void operandsInTheWrongOrderAreSeen() {
    DataFlow flow =
        DataFlow.trace(
            twoRanks(
                (plan, peer) -> {
                  plan.send(peer, Span.input(8));
                  plan.receiveReduce(peer, Span.input(8), WORD, true);
                }));
    assertThat(flow.contents(0, WORD).getFirst().inRankOrder()).isFalse();
    assertThat(flow.contents(1, WORD).getFirst().inRankOrder()).isTrue();
  }

  @Test
  void predictionsFollowTheCostFormulas() {
    HostLayout layout = HostLayout.filled(1024, 1);
    CostModel costs = (_, _, bytes) -> 1000 + bytes;
    assertThat(Simulator.predict(Planner.forAllRanks(layout, Planner::barrier), costs))
        .isEqualTo(10 * 1000);
    long bytes = 1 << 20;
    List<Schedule> rabenseifner =
        Planner.forAllRanks(
            layout, planner -> planner.allReduce(bytes, Reduction.ofElements(8), false));
    assertThat(Simulator.predict(rabenseifner, costs))
        .isEqualTo(20 * 1000.0 + 2.0 * (bytes - 1024));
  }

  @Test
  void aBusyReceiverTakesMessagesOneAtATime() {
    CostModel costs =
        new CostModel() {
          @Override
          public double message(int from, int to, long bytes) {
            return 10;
          }

          @Override
          public double receiverBusy(int from, int to, long bytes) {
            return 3;
          }
        };
    List<Schedule> gather =
        Planner.forAllRanks(HostLayout.filled(5, 1), planner -> planner.gather(8, 0, false));
    assertThat(Simulator.predict(gather, costs)).isEqualTo(10 + 3 * 3);
  }
}
