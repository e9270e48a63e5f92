package jmpi.internal.diagnosis;

import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.internal.bootstrap.Snapshot.Activity;
import jmpi.internal.bootstrap.Snapshot.Stance;
import jmpi.internal.bootstrap.Snapshot.Traffic;
import jmpi.internal.bootstrap.Snapshot.Transfer;
import jmpi.internal.bootstrap.Snapshot.Use;
import jmpi.internal.bootstrap.Snapshot.Wait;
import jmpi.internal.bootstrap.ThreadRanks;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.kernel.EngineState;
import jmpi.internal.kernel.Operation;
import jmpi.internal.messaging.Directory;
import jmpi.internal.messaging.Endpoint;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.CallSite;
import org.jspecify.annotations.Nullable;

/** Takes a rank's snapshot. */
public final class Inspector {
  private static final int MOST_UNRECEIVED = 8;
  private static final List<String> SERVICES =
      List.of("jmpi.internal.window.", "jmpi.internal.file.");

  private final Endpoint endpoint;
  private final Map<Long, Scope> scopes = new HashMap<>();
  private final Set<Long> waiting = new HashSet<>();

  /** What the rank's futures wait for, if all of them need a peer. */
  private List<Transfer> ofFutures = List.of();

  private Inspector(Endpoint endpoint) {
    this.endpoint = endpoint;
    endpoint.scopes().forEach(scope -> scopes.put(scope.context, scope));
  }

  /**
   * Answers on a thread of its own, since the engine's owner may keep it for long.
   *
   * @param programs the loader of the rank's own classes
   * @param closing made where the program closed the library, if it has
   */
  public static void answer(
      Endpoint endpoint,
      byte[] question,
      @Nullable ClassLoader programs,
      @Nullable Throwable closing) {
    Runnable task =
        () -> {
          try {
            FieldReader in = new FieldReader(question);
            int round = in.number();
            // Before the engine is taken, which wakes the thread that sleeps in it.
            List<SeenThread> threads =
                endpoint
                    .job()
                    .sharedInJvm(ThreadCensus.class, ThreadCensus::new)
                    .of(round, in.flag());
            Snapshot snapshot = new Inspector(endpoint).take(threads, programs, closing);
            byte[] answer = snapshot.write(new FieldWriter().number(round)).toBytes();
            endpoint.job().report(Snapshot.TOPIC, answer);
          } catch (ProtocolException e) {
            throw new UncheckedIOException(e);
          } catch (OutOfMemoryError expected) {
            // The program may yet free its heap, and the question comes again.
          }
        };
    Thread.ofPlatform().name("jmpi-snapshot").daemon().start(task);
  }

  private Snapshot take(
      List<SeenThread> threads, @Nullable ClassLoader programs, @Nullable Throwable closing) {
    Snapshot held = endpoint.engine().inspect(this::read);
    List<SeenThread> own = threads.stream().filter(seen -> isOwn(seen, programs)).toList();
    List<Wait> waits = new ArrayList<>(held.waits());
    List<Activity> others = new ArrayList<>();
    for (SeenThread seen : own) {
      if (!seen.outlivesMain() && !waiting.contains(seen.id)) {
        Activity activity = seen.activity();
        boolean forFuture = !ofFutures.isEmpty() && seen.waitsForFuture();
        if (forFuture) {
          waits.add(new Wait(activity.in("join"), true, false, ofFutures));
        }
        if (!forFuture || activity.isActive()) {
          others.add(activity);
        }
      }
    }
    return new Snapshot(
        held.progress(),
        held.writing(),
        held.traffic(),
        waits,
        held.awaited(),
        others,
        held.unreceived(),
        closing == null ? "" : CallSite.of(closing.getStackTrace()).place(),
        own.stream().anyMatch(SeenThread::outlivesMain));
  }

  private boolean isOwn(SeenThread seen, @Nullable ClassLoader programs) {
    Thread thread = seen.thread;
    // The common pool's timer serves all ranks, but has the loader of the first that used it.
    return thread == null
        || thread.getName().startsWith("ForkJoinPool.commonPool-")
        || !(ThreadRanks.areOfDifferentRanks(thread.getContextClassLoader(), programs)
            || endpoint.job().isBystander(thread, seen.stack));
  }

  private Snapshot read(EngineState state) {
    List<Traffic> traffic =
        state.traffic().stream()
            .map(each -> new Traffic(each.peer(), (int) each.sent(), (int) each.received()))
            .toList();
    state.waiters().keySet().forEach(thread -> waiting.add(thread.threadId()));
    List<Wait> waits =
        state.waiters().entrySet().stream()
            .filter(waiter -> !SeenThread.isTheLibrarys(waiter.getKey().getName()))
            .sorted(Comparator.comparingLong(waiter -> waiter.getKey().threadId()))
            .map(waiter -> waitOf(waiter.getKey(), waiter.getValue()))
            .toList();
    List<List<Transfer>> futures = state.unattended().stream().map(this::transfersOf).toList();
    if (!hasForeignPeers() && futures.stream().noneMatch(List::isEmpty)) {
      ofFutures = futures.stream().flatMap(List::stream).distinct().toList();
    }
    List<List<Transfer>> all =
        Stream.concat(waits.stream().map(Wait::transfers), futures.stream()).toList();
    List<Transfer> wanted = all.stream().flatMap(List::stream).toList();
    return new Snapshot(
        (int) state.waits(),
        state.isWriting(),
        traffic,
        waits,
        all.stream().flatMap(this::awaitedBy).distinct().toList(),
        List.of(),
        unreceived(state, wanted),
        "",
        false);
  }

  private List<Transfer> transfersOf(Operation operation) {
    return EngineState.transfersOf(operation).orElse(List.of()).stream()
        .map(transfer -> describe(transfer, false))
        .toList();
  }

  private Stream<Integer> awaitedBy(List<Transfer> transfers) {
    return transfers.isEmpty()
        ? Stream.of(Snapshot.ANY)
        : transfers.stream().flatMap(this::sendersOf);
  }

  /**
   * A peer passes on a nonblocking collective's message, or serves a window, even while it is
   * blocked itself. So only the program's own message depends on its peer alone.
   */
  private Stream<Integer> sendersOf(Transfer transfer) {
    Scope scope = scopes.get(Long.valueOf(transfer.context()));
    if (transfer.use() == Use.MESSAGE && transfer.peer() != Snapshot.ANY) {
      return Stream.of(transfer.peer());
    }
    if (scope == null || transfer.use() == Use.SERVICE) {
      return Stream.of(Snapshot.ANY);
    }
    Stream<Integer> members = IntStream.range(0, scope.size()).mapToObj(scope::peer);
    return transfer.peer() == Snapshot.ANY
        ? members
        : Stream.concat(members, Stream.of(transfer.peer()));
  }

  private Wait waitOf(Thread thread, Operation operation) {
    StackTraceElement[] stack = thread.getStackTrace();
    CallSite site = CallSite.of(stack);
    Optional<List<EngineState.Transfer>> transfers = EngineState.transfersOf(operation);
    boolean service =
        Arrays.stream(stack)
            .anyMatch(frame -> SERVICES.stream().anyMatch(frame.getClassName()::startsWith));
    List<EngineState.Transfer> known = transfers.orElse(List.of());
    return new Wait(
        new Activity(
            thread.getName(), site.call(), site.place(), Stance.DORMANT, thread.isDaemon(), 0),
        // Nobody here knows what the ranks of another job are about to send.
        transfers.isPresent() && !operation.done && !hasForeignPeers(),
        known.stream().anyMatch(transfer -> transfer.context() < 0),
        known.stream().map(transfer -> describe(transfer, service)).toList());
  }

  private boolean hasForeignPeers() {
    return endpoint.engine().peers.present().stream().anyMatch(Directory::isForeign);
  }

  /** Those first that differ least from what a receive wants. */
  private List<Transfer> unreceived(EngineState state, List<Transfer> wanted) {
    return state
        .unreceived()
        .filter(message -> message.context() >= 0)
        .distinct()
        .map(message -> describe(message, false))
        .filter(message -> message.use() == Use.MESSAGE)
        .sorted(Comparator.comparingInt(message -> distance(message, wanted)))
        .limit(MOST_UNRECEIVED)
        .toList();
  }

  private static int distance(Transfer message, List<Transfer> wanted) {
    return wanted.stream().mapToInt(message::differencesFrom).min().orElse(0);
  }

  private Transfer describe(EngineState.Transfer transfer, boolean service) {
    // What holds a call for a check stands for that call's own message.
    boolean held = transfer.context() < 0;
    long context = held ? ~transfer.context() : transfer.context();
    long first = Scope.firstContextOf(context);
    Scope scope = scopes.get(first);
    Use use =
        context == first + 1
            ? Use.COLLECTIVE
            : context == first && !service ? Use.MESSAGE : Use.SERVICE;
    int peer = transfer.peer() < 0 ? Snapshot.ANY : transfer.peer();
    return new Transfer(
        use,
        transfer.outgoing(),
        peer,
        scope == null ? peer : memberOf(scope, peer),
        transfer.tag() < 0 ? Snapshot.ANY : transfer.tag(),
        service ? "" : scope == null ? "an unknown communicator" : scope.title(),
        Long.toString(first));
  }

  private static int memberOf(Scope scope, int peer) {
    return IntStream.range(0, scope.size())
        .filter(rank -> scope.peer(rank) == peer)
        .findFirst()
        .orElse(peer);
  }
}
