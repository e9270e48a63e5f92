package jmpi.internal.transport.ofi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.kernel.FrameSink;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Memory;
import jmpi.internal.kernel.Payload;
import jmpi.internal.runtime.TestJobs;

/** Transports on the real provider, which the test's thread drives in turn. */
final class Rig implements AutoCloseable {
  private final List<Rank> ranks = new ArrayList<>();

  /** The ranks of a new job, which have not met. */
  List<Rank> open(int size, Map<String, String> settings) {
    Installed.requireLibfabric();
    List<Rank> opened = new ArrayList<>();
    for (Job job : TestJobs.ranks(size, settings)) {
      opened.add(new Rank(job));
      ranks.add(opened.getLast());
    }
    return opened;
  }

  /** A new job whose rank 0 has met all others, and has had a frame from each. */
  List<Rank> star(int size, Map<String, String> settings) {
    List<Rank> star = open(size, settings);
    Rank hub = star.getFirst();
    for (Rank other : star.subList(1, size)) {
      hub.meet(other);
      other.meet(hub);
      other.send(0, -1, Payload.EMPTY);
      until(other.links.get(0)::isDrained);
    }
    hub.firsts.clear();
    return star;
  }

  /** Polls every rank that is not paused, until the condition holds. */
  void until(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofMinutes(1));
      for (Rank rank : ranks) {
        if (!rank.paused) {
          rank.transport.poll();
        }
      }
    }
  }

  @Override
  public void close() {
    ranks.forEach(rank -> rank.transport.close());
  }

  final class Rank {
    final OfiTransport transport;
    final Map<Integer, OfiLink> links = new HashMap<>();
    final Map<Integer, String> losses = new HashMap<>();
    final List<Long> firsts = new ArrayList<>();
    final ByteArrayOutputStream payloads = new ByteArrayOutputStream();
    boolean paused;

    private Rank(Job job) {
      transport = OfiTransport.open(job, IntStream.range(0, job.size()).toArray());
    }

    void meet(Rank other) {
      int peer = other.transport.rank;
      links.put(peer, (OfiLink) transport.link(peer, other.transport.address(), new Sink(peer)));
    }

    /** Returns once the link has taken the whole payload, in as many frames as it likes. */
    void send(int peer, long first, Payload payload) {
      Link link = links.get(peer);
      long[] sent = {0};
      until(
          () -> {
            long taken = link.offer(1, 0, first, 0, payload, sent[0], payload.byteSize - sent[0]);
            sent[0] += Math.max(taken, 0);
            link.flush();
            return taken != Link.FULL && sent[0] == payload.byteSize;
          });
    }

    long regionsOpenToPeers() {
      return transport.buffers.openRegions();
    }

    private final class Sink implements FrameSink {
      private final int peer;

      Sink(int peer) {
        this.peer = peer;
      }

      @Override
      public boolean frame(
          int kind, long context, long first, long second, Memory payload, long at, int bytes) {
        assertThat(losses).doesNotContainKey(peer);
        firsts.add(first);
        payloads.writeBytes(payload.segment().asSlice(at, bytes).toArray(JAVA_BYTE));
        return false;
      }

      @Override
      public void lost(String cause) {
        assertThat(losses.put(peer, cause)).isNull();
      }
    }
  }
}
