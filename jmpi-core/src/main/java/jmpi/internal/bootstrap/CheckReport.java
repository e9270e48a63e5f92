package jmpi.internal.bootstrap;

import java.net.ProtocolException;
import java.util.List;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;

/** What a rank's checker tells jmpirun. */
public sealed interface CheckReport {
  /** The topic of reports, and of jmpirun's word to hold no more calls. */
  String TOPIC = "check";

  /** The setting that turns checks on. It says whether they may hold calls. */
  String SETTING = "internal.check";

  /**
   * An error in the program.
   *
   * @param key equal for the same error at the same lines, on whichever rank
   * @param fatal whether the job cannot go on
   */
  record Finding(String key, String text, boolean fatal) implements CheckReport {}

  /** A message, numbered among those to one peer, of which its sender has had no receipt. */
  record Unconfirmed(int peer, int serial, String place, String text) {}

  /** The numbers of the messages received from a peer: all up to the highest, but for some. */
  record Received(int peer, int highest, List<Integer> missing) {}

  /** A closing rank's messages. Only two ranks' ledgers together show that one was not received. */
  record Ledger(String closedAt, List<Unconfirmed> sent, List<Received> received)
      implements CheckReport {}

  static byte[] write(CheckReport report) {
    FieldWriter out = new FieldWriter().flag(report instanceof Finding);
    switch (report) {
      case Finding finding -> out.text(finding.key).text(finding.text).flag(finding.fatal);
      case Ledger ledger -> {
        out.text(ledger.closedAt).number(ledger.sent.size());
        ledger.sent.forEach(
            each -> out.number(each.peer).number(each.serial).text(each.place).text(each.text));
        out.number(ledger.received.size());
        ledger.received.forEach(
            each -> out.number(each.peer).number(each.highest).numbers(each.missing));
      }
    }
    return out.toBytes();
  }

  static CheckReport read(FieldReader in) throws ProtocolException {
    return in.flag()
        ? new Finding(in.text(), in.text(), in.flag())
        : new Ledger(
            in.text(),
            in.list(() -> new Unconfirmed(in.number(), in.number(), in.text(), in.text())),
            in.list(() -> new Received(in.number(), in.number(), in.numbers())));
  }
}
