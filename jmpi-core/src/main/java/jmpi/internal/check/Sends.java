package jmpi.internal.check;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jmpi.Data;
import jmpi.SendMode;
import jmpi.internal.bootstrap.CheckReport;
import jmpi.internal.datatype.TypeSignature;
import jmpi.internal.kernel.Compound;
import jmpi.internal.kernel.EngineState;
import jmpi.internal.kernel.Receive;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.UserCall;
import org.jspecify.annotations.Nullable;

/** This rank's messages, from the note that goes ahead of each to the receipt that comes back. */
final class Sends {
  /** A note's first words; the type signature follows. */
  static final int SERIAL = 0;

  static final int BYTES = 1;
  static final int HEAD_WORDS = 2;

  private static final int MOST_IN_LEDGER = 1000;

  /** Done with its receipt. */
  static final class Sent extends Compound {
    final Transfer transfer;
    final Site site;
    final int serial;
    final boolean mayBeHeld;

    private Sent(Transfer transfer, Site site, int serial, boolean mayBeHeld) {
      this.transfer = transfer;
      this.site = site;
      this.serial = serial;
      this.mayBeHeld = mayBeHeld;
    }

    /** In a report it looks like the send that it holds. */
    @Override
    protected List<EngineState.Transfer> transfers() {
      Scope scope = transfer.scope();
      return List.of(
          new EngineState.Transfer(
              true, scope.peer(transfer.rank()), ~scope.context, transfer.tag()));
    }
  }

  private final Holds holds;
  private final Map<Integer, Integer> latestSerials = new HashMap<>();
  private final Set<Sent> unconfirmed = new LinkedHashSet<>();
  private boolean trusted = true;

  Sends(Holds holds) {
    this.holds = holds;
  }

  /** Sends the note of a message that is about to leave. Null if none will. */
  @Nullable Sent begin(UserCall call, Site site) {
    Transfer transfer = Transfer.ofSend(call);
    if (!transfer.isExact()) {
      return null;
    }
    Scope scope = call.scope;
    int serial =
        latestSerials.merge(scope.peer(transfer.rank()), 1, Integer::sum) & Integer.MAX_VALUE;
    long[] signature = TypeSignature.of(transfer.type(), transfer.count());
    long[] note = new long[HEAD_WORDS + signature.length];
    note[SERIAL] = serial;
    note[BYTES] = transfer.bytes();
    System.arraycopy(signature, 0, note, HEAD_WORDS, signature.length);
    Sent sent = new Sent(transfer, site, serial, isStandard(call, site));
    unconfirmed.add(sent);
    Lane.NOTES.send(scope, transfer.rank(), transfer.tag(), Data.of(note));
    Lane.RECEIPTS.receive(
        scope, transfer.rank(), serial, Data.of(new byte[1]), receipt -> confirm(sent, receipt));
    return sent;
  }

  /** Waits until the receive has started, if the send's mode lets it. */
  void hold(Sent sent) {
    if (sent.mayBeHeld) {
      holds.await(sent);
    }
  }

  boolean isConfirmed(Sent sent) {
    return !unconfirmed.contains(sent);
  }

  /** A note has gone whose message may not follow, so later notes may meet the wrong receives. */
  void distrust() {
    trusted = false;
    holds.release();
  }

  List<CheckReport.Unconfirmed> ledger() {
    return unconfirmed.stream()
        .filter(sent -> !sent.transfer.scope().isDamaged())
        .limit(trusted ? MOST_IN_LEDGER : 0)
        .map(
            sent ->
                new CheckReport.Unconfirmed(
                    sent.transfer.scope().peer(sent.transfer.rank()),
                    sent.serial,
                    sent.site.read().place(),
                    sent.site.describe(sent.transfer.toString())))
        .toList();
  }

  /** The MPJ facade buffers a small {@code Send}, which to its user is a standard one. */
  private static boolean isStandard(UserCall call, Site site) {
    return call.mode == SendMode.STANDARD
        || (call.mode == SendMode.BUFFERED
            && call.form == UserCall.Form.BLOCKING
            && site.keep().read().call().equals("Send"));
  }

  private void confirm(Sent sent, Receive receipt) {
    Transfer transfer = sent.transfer;
    unconfirmed.remove(sent);
    if (receipt.failure == null && receipt.bytes > 0) {
      String account = trusted ? sent.site.describe(transfer.toString()) : "";
      Lane.ACCOUNTS.sendText(transfer.scope(), transfer.rank(), sent.serial, account);
    }
    transfer.scope().engine.complete(sent);
  }
}
