package jmpi.djl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShardsTest {
  @Test
  void everyEpochHasEachSampleOnceInBatchesThatNoRankCountChanges() {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      int least = 1 + random.nextInt(2);
      int samples = least + random.nextInt(40);
      int ranks = 1 + random.nextInt(9);
      Shards shards = new Shards(samples, least + random.nextInt(12), trial, least);
      IntStream epoch = IntStream.empty();
      for (int i = 0; i < shards.stepsPerEpoch(); i++) {
        long step = 3L * shards.stepsPerEpoch() + i;
        List<int[]> shares =
            IntStream.range(0, ranks).mapToObj(rank -> shards.share(step, rank, ranks)).toList();
        int[] batch = shards.share(step, 0, 1);

        assertThat(shares.stream().flatMapToInt(Arrays::stream).toArray()).isEqualTo(batch);
        assertThat(shares)
            .allMatch(share -> share.length == 0 || share.length >= least)
            .allMatch(share -> share.length <= Math.ceilDiv(batch.length, ranks) + 2 * least - 2);
        epoch = IntStream.concat(epoch, Arrays.stream(batch));
      }
      assertThat(epoch.sorted().toArray()).isEqualTo(IntStream.range(0, samples).toArray());
    }
  }

  @Test
  void theOrderChangesWithTheEpochAndTheSeed() {
    int[] first = new Shards(50, 50, 1).share(0, 0, 1);

    assertThat(new Shards(50, 50, 1).share(0, 0, 1)).isEqualTo(first);
    assertThat(new Shards(50, 50, 1).share(1, 0, 1)).isNotEqualTo(first);
    assertThat(new Shards(50, 50, 2).share(0, 0, 1)).isNotEqualTo(first);
  }
}
