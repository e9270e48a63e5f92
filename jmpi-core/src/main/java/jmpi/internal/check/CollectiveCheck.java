package jmpi.internal.check;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.internal.collective.CollectiveArguments;
import jmpi.internal.collective.CollectiveArguments.Among;
import jmpi.internal.kernel.Compound;
import jmpi.internal.kernel.EngineState;
import jmpi.internal.kernel.Receive;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.UserCall;
import org.jspecify.annotations.Nullable;

/**
 * Compares one collective with the same call of this rank's two neighbours, which is enough to find
 * any rank that differs. Where counts vary from pair to pair, each pair also compares its own. The
 * comparing runs beside the collective, and is done when all have answered.
 */
final class CollectiveCheck extends Compound {
  private static final int SIGNATURE_TAG = 0;
  private static final int SIZES_TAG = 1;
  private static final int ACCOUNT_TAG = 2;

  private final Findings findings;
  private final Scope scope;
  private final Signature signature;
  private final Site site;

  /** With the rank of each. */
  private final Map<Receive, Integer> answers = new LinkedHashMap<>();

  /** One more than the answers still due, until all have been asked for. */
  private int due = 1;

  CollectiveCheck(UserCall call, Site site, Findings findings) {
    this.findings = findings;
    this.site = site;
    scope = call.scope;
    signature = Signature.of(call);
    long[] mine = signature.words();
    int size = scope.size();
    if (Signature.facesOtherGroup(scope)) {
      for (int rank = 0; rank < (scope.rank() == 0 ? size : 1); rank++) {
        compareSignatures(rank, mine);
      }
    } else {
      for (int step = 1; step < size; step += Math.max(size - 2, 1)) {
        compareSignatures((scope.rank() + step) % size, mine);
      }
    }
    if (call.kind == UserCall.Kind.COLLECTIVE && call.collective().among == Among.ONE_GROUP) {
      compareBlocks(call);
    }
    answered();
  }

  /** The call is about to return. */
  void leave() {
    if (due > 0) {
      site.keep();
    }
  }

  /** In a report it looks like the collective that it holds. */
  @Override
  protected List<EngineState.Transfer> transfers() {
    return answers.entrySet().stream()
        .filter(answer -> !answer.getKey().done)
        .limit(1)
        .map(
            answer ->
                new EngineState.Transfer(
                    false, scope.peer(answer.getValue()), ~scope.collectiveContext(), 0))
        .toList();
  }

  private void compareSignatures(int rank, long[] mine) {
    long[] theirs = new long[Signature.WORDS];
    swap(
        rank,
        SIGNATURE_TAG,
        mine,
        theirs,
        () -> {
          String difference = signature.difference(mine, theirs);
          if (difference != null) {
            differ(rank, difference, "");
          }
        });
  }

  private void compareBlocks(UserCall call) {
    CollectiveArguments arguments = call.collective();
    boolean inPlace = call.sent.equals(call.received);
    for (int rank = 0; rank < scope.size() && arguments.kind.isVarying(); rank++) {
      boolean isRoot = scope.rank() == arguments.root;
      boolean withRoot = isRoot || rank == arguments.root;
      if (rank == scope.rank()) {
        continue;
      }
      switch (arguments.kind) {
        case ALL_TO_ALL_VARYING -> {
          long expected = block(call.received, arguments.outCounts, rank);
          compareSizes(
              rank,
              call,
              inPlace ? expected : block(call.sent, arguments.inCounts, rank),
              expected);
        }
        case GATHER_VARYING -> {
          if (withRoot) {
            long own =
                inPlace
                    ? block(call.received, arguments.outCounts, scope.rank())
                    : call.sent.byteSize();
            compareSizes(
                rank,
                call,
                isRoot ? 0 : own,
                isRoot ? block(call.received, arguments.outCounts, rank) : 0);
          }
        }
        case SCATTER_VARYING -> {
          if (withRoot) {
            long own =
                inPlace
                    ? block(call.sent, arguments.inCounts, scope.rank())
                    : call.received.byteSize();
            compareSizes(
                rank,
                call,
                isRoot ? block(call.sent, arguments.inCounts, rank) : 0,
                isRoot ? 0 : own);
          }
        }
        default -> {}
      }
    }
  }

  /** Counts that are missing are the call's own error to report. */
  private static long block(Data data, long @Nullable [] counts, int rank) {
    return counts == null || rank >= counts.length ? -1 : counts[rank] * data.type().size();
  }

  private void compareSizes(int rank, UserCall call, long sends, long expects) {
    long[] mine = {
      sends, expects, Signature.typeOf(call.sent.type()), Signature.typeOf(call.received.type())
    };
    long[] theirs = new long[mine.length];
    Datatype sent = call.sent.type();
    Datatype received = call.received.type();
    swap(
        rank,
        SIZES_TAG,
        mine,
        theirs,
        () -> {
          boolean typesDiffer =
              (sends > 0 && theirs[1] > 0 && Signature.typesDiffer(mine[2], theirs[3]))
                  || (expects > 0 && theirs[0] > 0 && Signature.typesDiffer(mine[3], theirs[2]));
          if (typesDiffer || sends != theirs[1] || expects != theirs[0]) {

            differ(
                rank,
                typesDiffer ? "element type" : "count",
                ", sending %s to rank %d and expecting %s from it"
                    .formatted(amount(sends, sent), rank, amount(expects, received)));
          }
        });
  }

  private static String amount(long bytes, Datatype type) {
    return bytes <= 0 ? "nothing" : bytes / type.size() + " x " + type;
  }

  private void swap(int rank, int tag, long[] mine, long[] theirs, Runnable comparison) {
    due++;
    Lane.COLLECTIVES.send(scope, rank, tag, Data.of(mine));
    answers.put(
        Lane.COLLECTIVES.receive(
            scope,
            rank,
            tag,
            Data.of(theirs),
            answer -> {
              if (answer.failure == null) {
                comparison.run();
              }
              answered();
            }),
        rank);
  }

  private void answered() {
    if (--due == 0) {
      scope.engine.complete(this);
    }
  }

  /** Both ranks find the difference, and tell each other of their calls. Neither call returns. */
  private void differ(int rank, String difference, String details) {
    String own = findings.own(site.describe(signature + details));
    Lane.COLLECTIVES.sendText(scope, rank, ACCOUNT_TAG, own);
    var _ = findings.beginInquiry();
    boolean ownFirst = scope.endpoint().job().rank() < scope.peer(rank);
    Lane.COLLECTIVES.receiveText(
        scope,
        rank,
        ACCOUNT_TAG,
        theirs ->
            findings.report(
                Findings.Kind.COLLECTIVES,
                "the ranks' collectives differ in " + difference,
                ownFirst ? own : theirs,
                ownFirst ? theirs : own));
  }
}
