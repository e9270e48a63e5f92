package jmpi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import jmpi.internal.runtime.RanksAsThreads.Program;
import jmpi.internal.runtime.ThreadJobs;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class DynamicProcessesTest {
  private final ExecutorService jobs = Executors.newCachedThreadPool();
  private final Map<String, String> settings =
      new HashMap<>(Map.of("wait", "yield", "tcp.bind", "127.0.0.1"));
  private final CompletableFuture<String> portName = new CompletableFuture<>();

  @AfterEach
  void endJobs() {
    jobs.shutdownNow();
  }

  private Future<?> start(int ranks, Program program) {
    return jobs.submit(() -> ThreadJobs.runSpawning(new int[ranks], settings, program));
  }

  /** Uses both the intercommunicator and communicators that are made from it. */
  private static void talk(Intercommunicator others, boolean high) {
    assertThat(others.allReduce(1, Op.SUM)).isEqualTo(others.remoteSize());
    Communicator all = others.merge(high);
    assertThat(all.rank()).isEqualTo(others.rank() + (high ? others.remoteSize() : 0));
    for (Communicator ranks :
        List.of(all, all.duplicate(), all.create(all.group()).orElseThrow())) {
      assertThat(ranks.allGather(all.rank())).isEqualTo(IntStream.range(0, all.size()).toArray());
    }
    int[] ones = new int[100_000];
    Arrays.fill(ones, 1);
    all.allReduce(Data.of(ones), Op.SUM);
    assertThat(Arrays.stream(ones).allMatch(sum -> sum == all.size())).isTrue();
  }

  private Intercommunicator accept(Mpi mpi) {
    if (mpi.world().rank() > 0) {
      return mpi.world().accept(null, 0);
    }
    try (Port port = mpi.openPort()) {
      portName.complete(port.name());
      return mpi.world().accept(port, 0);
    }
  }

  @Test
  void spawnedRanksHaveAWorldOfTheirOwnAndMaySpawnInTurn() throws Exception {
    AtomicInteger finished = new AtomicInteger();
    Launch elsewhere = new Launch(1, List.of("child"), Map.of("host", "1"));
    start(
            2,
            mpi -> {
              Communicator world = mpi.world();
              if (mpi.parent().isPresent()) {
                talk(mpi.parent().get(), true);
                mpi.parent().get().disconnect();
              }
              List<Launch> launches =
                  switch (world.size()) {
                    case 2 -> List.of(Launch.of(2, "child"), elsewhere);
                    case 3 -> List.of(Launch.of(1, "grandchild"));
                    default -> List.of();
                  };
              if (!launches.isEmpty()) {
                Intercommunicator children =
                    world.spawn(world.rank() == 1 ? launches : List.of(), 1);
                talk(children, false);
                children.disconnect();
              }
              finished.incrementAndGet();
            })
        .get();
    assertThat(finished).hasValue(6);
  }

  @Test
  void aWorldStillAgreesOnItsAlgorithmsAfterSomeOfItHaveMetARankThatCrowdsTheHost()
      throws Exception {
    settings.putAll(Map.of("wait", "auto", "host.cores", "3"));
    start(
            3,
            mpi -> {
              Communicator world = mpi.world();
              if (mpi.parent().isPresent()) {
                Communicator pair = mpi.parent().get().merge(true);
                Intercommunicator.create(pair, 0, pair, 0, 0).disconnect();
                return;
              }
              if (world.rank() == 0) {
                Communicator pair =
                    mpi.self().spawn(List.of(Launch.of(1, "child")), 0).merge(false);
                Intercommunicator.create(pair, 0, world, 1, 0).disconnect();
              } else if (world.rank() == 1) {
                Intercommunicator.create(mpi.self(), 0, world, 0, 0).disconnect();
              }
              Communicator fresh = world.duplicate();
              fresh.barrier();
              assertThat(fresh.allReduce(1, Op.SUM)).isEqualTo(3);
            })
        .get();
  }

  @Test
  void whatFailsAtTheRootIsThrownOnEveryRankAndTheJobGoesOn() {
    Mpi.run(
        2,
        world -> {
          assertThatThrownBy(() -> world.spawn(List.of(Launch.of(0, "x")), 0))
              .hasMessageContaining("cannot spawn 0 ranks");
          assertThatThrownBy(() -> world.spawn(List.of(Launch.of(1, "x")), 0))
              .hasMessageContaining("jmpirun");
          assertThatThrownBy(() -> world.connect("localhost:80", 1))
              .hasMessageContaining("not the name of a port");
          assertThatThrownBy(() -> world.accept(null, 0)).hasMessageContaining("needs a port");
          assertThat(world.allReduce(1, Op.SUM)).isEqualTo(2);
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"false", "true"})
  void twoJobsConnectThoughTheirSecretsAndNumbersAreTheirOwn(String encrypt) throws Exception {
    settings.put("encrypt", encrypt);
    Future<?> server =
        start(
            2,
            mpi -> {
              // Both jobs have contexts with the same numbers, in which nothing may arrive.
              List<Request> idle =
                  IntStream.range(0, 12)
                      .mapToObj(_ -> mpi.world().duplicate())
                      .map(own -> own.startReceive(Data.empty(), PointToPoint.ANY_SOURCE, 0))
                      .toList();
              Intercommunicator clients = accept(mpi);
              talk(clients, false);
              Communicator all = clients.merge(true);
              assertThat(all.splitByHost(0).size()).isEqualTo(2);
              all.receive(Data.empty(), all.rank() - 3, 0);
              clients.disconnect();
              assertThat(idle).noneMatch(Request::test);
            });
    start(
            3,
            mpi -> {
              Intercommunicator servers =
                  mpi.world().connect("\uFEFF" + portName.get() + "\r\n", 2);
              talk(servers, true);
              Communicator all = servers.merge(false);
              assertThat(all.splitByHost(0).size()).isEqualTo(3);
              if (all.rank() < 2) {
                all.send(Data.empty(), all.rank() + 3, 0);
              }
              servers.disconnect();
            })
        .get();
    server.get();
  }

  @Test
  void twoClientsOfOneServerMeetThroughIt() throws Exception {
    CountDownLatch firstIsIn = new CountDownLatch(1);
    Future<?> server =
        start(
            1,
            mpi -> {
              Port port = mpi.openPort();
              portName.complete(port.name());
              Communicator two = mpi.world().accept(port, 0).merge(false);
              firstIsIn.countDown();
              talk(two.accept(port, 0), false);
            });
    Future<?> first =
        start(
            1,
            mpi -> talk(mpi.world().connect(portName.get(), 0).merge(true).accept(null, 0), false));
    firstIsIn.await();
    start(1, mpi -> talk(mpi.world().connect(portName.get(), 0), true)).get();
    first.get();
    server.get();
  }

  @Test
  void aJobThatEndsDeliversWhatItSentAndOneThatDiesIsAnException() throws Exception {
    Future<?> server =
        start(
            1,
            mpi -> {
              Port port = mpi.openPort();
              portName.complete(port.name());
              Intercommunicator polite = mpi.world().accept(port, 0);
              int[] large = new int[1_000_000];
              polite.receive(Data.of(large), 0, 0);
              assertThat(large[large.length - 1]).isEqualTo(7);
              assertThatThrownBy(() -> polite.receive(Data.empty(), 0, 0))
                  .hasMessageContaining("has ended");
              Intercommunicator doomed = mpi.world().accept(port, 0);
              doomed.barrier();
              assertThatThrownBy(() -> doomed.receive(Data.empty(), PointToPoint.ANY_SOURCE, 0))
                  .hasMessageContaining("lost rank 0 of another job");
            });
    int[] sevens = new int[1_000_000];
    Arrays.fill(sevens, 7);
    start(
            1,
            mpi ->
                mpi.world()
                    .connect(portName.get(), 0)
                    .send(Data.of(sevens), 0, 0, SendMode.BUFFERED))
        .get();
    start(
            1,
            mpi -> {
              mpi.world().connect(portName.get(), 0).barrier();
              ThreadJobs.kill(mpi.world());
            })
        .get();
    server.get();
  }

  @Test
  void aPortLetsInOnlyWhoeverHasItsToken() throws Exception {
    Future<?> server = start(1, mpi -> accept(mpi).disconnect());
    String name = portName.get();
    int number = Integer.parseInt(name.split("/", -1)[2]);
    try (Socket stranger = new Socket(InetAddress.getLoopbackAddress(), number)) {
      stranger.getOutputStream().write("x".repeat(48).getBytes(UTF_8));
      assertThat(stranger.getInputStream().readNBytes(7)).as("a TLS alert").startsWith(21);
    }
    int token = name.lastIndexOf('/') + 1;
    String otherKey = name.substring(0, token) + "0".repeat(64) + name.substring(token + 64);
    String otherSecret = name.substring(0, token + 64) + "0".repeat(32);
    for (String forged : new String[] {otherKey, otherSecret}) {
      Mpi.run(
          1,
          world ->
              assertThatThrownBy(() -> world.connect(forged, 0))
                  .hasMessageContaining("no port of that name"));
    }
    start(1, mpi -> mpi.world().connect(name, 0).disconnect()).get();
    server.get();
  }

  @Test
  void ranksOfOneJobFindEachOtherByName() throws Exception {
    start(
            2,
            mpi -> {
              Communicator world = mpi.world();
              if (world.rank() == 1) {
                world.barrier();
                talk(mpi.self().connect(mpi.lookUp("oracle").orElseThrow(), 0), true);
                return;
              }
              Port port = mpi.openPort();
              mpi.publish("oracle", port.name());
              assertThatThrownBy(() -> mpi.publish("oracle", "x")).hasMessageContaining("already");
              world.barrier();
              talk(mpi.self().accept(port, 0), false);
              assertThat(mpi.unpublish("oracle")).isTrue();
              assertThat(mpi.lookUp("oracle")).isEmpty();
              port.close();
              assertThatThrownBy(() -> mpi.self().accept(port, 0)).hasMessageContaining("closed");
            })
        .get();
  }

  @Test
  void aFolderOfNamesServesOtherJobsAndLosesANameWithItsRank(@TempDir Path folder)
      throws Exception {
    String stored = "jmpi1/127.0.0.1/40123/00112233445566778899aabbccddeeff";
    Path sample = Files.writeString(folder.resolve("old+service.port"), stored + "\n");
    settings.put("names.dir", folder.toString());
    start(
            1,
            mpi -> {
              assertThat(mpi.lookUp("old service")).contains(stored);
              mpi.publish("../new", stored);
              start(1, other -> assertThat(other.lookUp("../new")).contains(stored)).get();
              assertThatThrownBy(() -> mpi.publish("../new", "x")).hasMessageContaining("already");
              assertThat(folder.toFile().list()).hasSize(2);
            })
        .get();
    assertThat(folder.toFile().listFiles()).containsExactly(sample.toFile());
  }
}
