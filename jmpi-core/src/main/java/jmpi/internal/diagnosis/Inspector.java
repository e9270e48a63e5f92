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
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import jmpi.internal.bootstrap.FieldReader;
import jmpi.internal.bootstrap.FieldWriter;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.internal.bootstrap.Snapshot.Activity;
import jmpi.internal.bootstrap.Snapshot.Traffic;
import jmpi.internal.bootstrap.Snapshot.Transfer;
import jmpi.internal.bootstrap.Snapshot.Use;
import jmpi.internal.bootstrap.Snapshot.Wait;
import jmpi.internal.engine.EngineState;
import jmpi.internal.engine.Operation;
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
  private final Set<Thread> waiting = new HashSet<>();

  private Inspector(Endpoint endpoint) {
    this.endpoint = endpoint;
    endpoint.scopes().forEach(scope -> scopes.put(scope.context(), scope));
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
            FieldWriter answer = new FieldWriter().number(in.number());
            new Inspector(endpoint).take(programs, closing, in.flag()).write(answer);
            endpoint.job().report(Snapshot.TOPIC, answer.toBytes());
          } catch (ProtocolException e) {
            throw new UncheckedIOException(e);
          }
        };
    Thread.ofPlatform().name(OtherThreads.INSPECTOR).daemon().start(task);
  }

  private Snapshot take(
      @Nullable ClassLoader programs, @Nullable Throwable closing, boolean virtualToo) {
    Snapshot held = endpoint.engine().inspect(this::read);
    return new Snapshot(
        held.progress(),
        held.writing(),
        held.traffic(),
        held.waits(),
        closing == null ? OtherThreads.beside(waiting, programs, virtualToo) : List.of(),
        held.unreceived(),
        closing == null ? "" : CallSite.of(closing.getStackTrace()).place());
  }

  private Snapshot read(EngineState state) {
    List<Traffic> traffic =
        state.traffic().stream()
            .map(each -> new Traffic(each.peer(), (int) each.sent(), (int) each.received()))
            .toList();
    List<Wait> waits = new ArrayList<>();
    waiting.addAll(state.waiters().keySet());
    waiting.removeIf(OtherThreads::isTheLibrarys);
    waiting.stream()
        .sorted(Comparator.comparingLong(Thread::threadId))
        .forEach(
            thread ->
                waits.add(waitOf(thread, Objects.requireNonNull(state.waiters().get(thread)))));
    List<Transfer> wanted = waits.stream().flatMap(wait -> wait.transfers().stream()).toList();
    return new Snapshot(
        (int) state.waits(),
        state.isWriting(),
        traffic,
        waits,
        List.of(),
        unreceived(state, wanted),
        "");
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
        new Activity(OtherThreads.nameOf(thread), site.call(), site.place()),
        // Nobody here knows what the ranks of another job are about to send.
        transfers.isPresent() && !operation.isDone() && !hasForeignPeers(),
        known.stream().anyMatch(transfer -> transfer.context() < 0),
        known.stream().map(transfer -> describe(transfer, service)).toList());
  }

  private boolean hasForeignPeers() {
    return endpoint.engine().peers().present().stream().anyMatch(Directory::isForeign);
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
