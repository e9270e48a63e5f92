package jmpi.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Fabric;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Op;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.comm.Regroup;
import jmpi.internal.control.SpawnOrder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class RegroupTest {
  private static boolean isNewcomer(Communicator world) {
    return Regroup.job(world).firstRank() > 0;
  }

  /** Collective: starts ranks on a host, and returns their ids. */
  private static int[] start(Communicator old, int count, int host) {
    SpawnOrder order = new SpawnOrder(List.of(), count, Map.of("host", "" + host));
    Job job = Regroup.job(old);
    int first = old.rank() == 0 ? job.processManager().orElseThrow().spawn(List.of(order)) : 0;
    first = old.broadcast(first, 0);
    return IntStream.range(first, first + count).toArray();
  }

  private static void talk(Communicator all) {
    int[] peers = Regroup.peers(all);
    assertThat(all.allGather(peers[all.rank()])).isEqualTo(peers);
    int[] ones = new int[100_000];
    Arrays.fill(ones, 1);
    all.allReduce(Data.of(ones), Op.SUM);
    assertThat(Arrays.stream(ones).allMatch(sum -> sum == all.size())).isTrue();
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void oneRankGrowsOnItsHostAndOnAnotherAndEveryFirstRankLeaves(Fabric fabric) {
    AtomicInteger finished = new AtomicInteger();
    fabric.run(
        1,
        world -> {
          int self = Regroup.job(world).rank();
          Communicator all = isNewcomer(world) ? Regroup.join(world, 0) : world;
          if (self == 0) {
            all = Regroup.grow(all, start(all, 2, 0));
          }
          if (self < 3) {
            talk(all);
            all = Regroup.grow(all, start(all, 2, 1));
          }
          talk(all);
          if (self == 2 || self == 4) {
            Communicator rest = Regroup.among(all, new int[] {4, 2});
            assertThat(rest.rank()).isEqualTo(self == 4 ? 0 : 1);
            Communicator before = all;
            MpiException gone =
                catchThrowableOfType(MpiException.class, () -> before.receive(Data.empty(), 0, 0));
            assertThat(gone).hasMessageContaining("world rank 0 has ended");
            talk(rest);
            finished.incrementAndGet();
          }
        });
    assertThat(finished).hasValue(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void aNewcomerThatDiesFailsTheGrowOnAllOldRanksAndTheyGoOn(int victim) {
    AtomicInteger finished = new AtomicInteger();
    Fabric.SHM.run(
        2,
        world -> {
          int self = Regroup.job(world).rank();
          if (self == victim) {
            // A killed thread's file goes at once, unlike a process's, so its sibling maps it
            // first.
            world.receive(Data.empty(), 1 - world.rank(), 0);
            ThreadJobs.kill(world);
          } else if (self < 2) {
            int[] doomed = start(world, 2, 0);
            MpiException failure =
                catchThrowableOfType(MpiException.class, () -> Regroup.grow(world, doomed));
            assertThat(failure.kind()).isEqualTo(Kind.PEER_LOST);
            talk(world);
            talk(Regroup.grow(world, start(world, 1, 0)));
            finished.incrementAndGet();
          } else if (self < 4) {
            world.send(Data.empty(), 1 - world.rank(), 0);
            assertThat(catchThrowableOfType(MpiException.class, () -> Regroup.join(world, 0)))
                .isNotNull();
          } else {
            talk(Regroup.join(world, 0));
          }
        });
    assertThat(finished).hasValue(2);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void newcomersShareMemoryWhichIsUnmappedWhenTheyLeave() {
    Fabric.SHM.run(
        1,
        world -> {
          if (isNewcomer(world)) {
            Regroup.join(world, 0).barrier();
            return;
          }
          for (int resize = 0; resize < 100; resize++) {
            try (Communicator grown = Regroup.grow(world, start(world, 1, 0))) {
              assertThat(mappings(world)).isEqualTo(4);
              grown.barrier();
              assertThatThrownBy(() -> grown.receive(Data.empty(), 1, 0))
                  .hasMessageContaining("ended");
            }
            assertThat(mappings(world)).isZero();
          }
        });
  }

  private static long mappings(Communicator world) throws IOException {
    String id = Regroup.job(world).id();
    return Files.readAllLines(Path.of("/proc/self/maps")).stream()
        .filter(line -> line.contains(id))
        .count();
  }
}
