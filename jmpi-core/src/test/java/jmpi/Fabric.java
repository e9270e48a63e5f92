package jmpi;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import jmpi.internal.runtime.RanksAsThreads;
import jmpi.internal.transport.ofi.Installed;

/** Ranks as threads of the test's JVM, joined by the real transports. */
public enum Fabric {
  THREADS("threads", rank -> 0),
  SHM("shm", rank -> 0),
  TCP("tcp", rank -> 0),
  OFI("ofi", rank -> 0),
  /** Three interleaved hosts: shared memory inside each, TCP between. */
  SHM_AND_TCP("auto", rank -> rank % 3),
  /** Hosts of two neighbours each: queues inside each, TCP between. */
  THREADS_AND_TCP("threads", rank -> rank / 2);

  private final String transport;

  @SuppressWarnings("ImmutableEnumChecker")
  private final IntUnaryOperator hostOfRank;

  Fabric(String transport, IntUnaryOperator hostOfRank) {
    this.transport = transport;
    this.hostOfRank = hostOfRank;
  }

  public void run(int ranks, RankProgram program) {
    run(ranks, Map.of(), program);
  }

  public void run(int ranks, Map<String, String> settings, RankProgram program) {
    Map<String, String> all = new HashMap<>(Map.of("transport", transport, "wait", "yield"));
    if (this == OFI) {
      Installed.requireLibfabric();
      all.put("ofi.local", "true");
    }
    all.putAll(settings);
    RanksAsThreads.run(IntStream.range(0, ranks).map(hostOfRank).toArray(), all, program);
  }
}
