package jmpi.internal.transport.threads;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import jmpi.Data;
import jmpi.internal.datatype.View;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** A receiver sees lent memory as it was sent, though the sender reuses it as soon as it may. */
@JCStressTest
@Outcome(id = "-1", expect = ACCEPTABLE, desc = "not yet sent")
@Outcome(id = "1", expect = ACCEPTABLE, desc = "as sent")
@State
public class LendingStress {
  private final byte[] memory = new byte[(16 << 10) + 1];
  private final Mailbox mailbox = new Mailbox();
  private final MailboxLink link =
      new MailboxLink(0, mailbox, mailbox, new ThreadsTransport(0, new Mailboxes(), null, null));

  @Actor
  public void sender() {
    memory[0] = 1;
    link.offer(0, 0, 0, 0, (View) Data.of(memory), 0, memory.length);
    if (link.flush()) {
      memory[0] = 2;
    }
  }

  @Actor
  public void receiver(I_Result result) {
    Frame frame = mailbox.poll();
    result.r1 = frame == null ? -1 : (int) frame.payload().getWord(frame.at(), 1);
    if (frame != null) {
      frame.lender().giveBack();
    }
  }
}
