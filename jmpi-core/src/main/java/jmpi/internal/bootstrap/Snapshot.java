package jmpi.internal.bootstrap;

import java.net.ProtocolException;
import java.util.List;

/**
 * What one rank is doing, as it tells jmpirun. Ranks are named by their numbers in the job.
 *
 * @param progress changes whenever the rank starts to wait, or polls
 * @param writing whether it has frames left to write
 * @param waits the program's threads that wait in the library
 * @param others the threads that do not, and so might yet send a message
 * @param unreceived some of the messages that wait for their receive
 * @param closedAt where the program closed the library, or empty
 */
public record Snapshot(
    int progress,
    boolean writing,
    List<Traffic> traffic,
    List<Wait> waits,
    List<Activity> others,
    List<Transfer> unreceived,
    String closedAt) {
  /**
   * The topic of snapshots. A question is a round's number, with which its answer begins, and
   * whether to look for virtual threads.
   */
  public static final String TOPIC = "snapshot";

  /** The topic of a far cheaper look, which gives only a number for the wait that a rank is in. */
  public static final String PULSE_TOPIC = "pulse";

  /** The pulse of a rank that does not sleep in a wait. */
  public static final int AWAKE = -1;

  /** The peer or the tag of a receive that takes any. */
  public static final int ANY = -1;

  /** The frames written to a peer and read from it, which may have wrapped around. */
  public record Traffic(int peer, int sent, int received) {}

  /** Whose message a transfer is. */
  public enum Use {
    /** The program's own. */
    MESSAGE,
    COLLECTIVE,
    /** That of a window, a file, or a communicator being made. */
    SERVICE
  }

  /**
   * A message that is wanted or offered.
   *
   * @param member the peer's number in the communicator
   * @param context tells communicators apart, which their names need not
   */
  public record Transfer(
      Use use,
      boolean outgoing,
      int peer,
      int member,
      int tag,
      String communicator,
      String context) {
    /** In how many of source, tag and communicator this message is not what a receive wants. */
    public int differencesFrom(Transfer wanted) {
      return (wanted.peer == ANY || wanted.peer == peer ? 0 : 1)
          + (wanted.tag == ANY || wanted.tag == tag ? 0 : 1)
          + (wanted.context.equals(context) ? 0 : 1);
    }
  }

  /**
   * A thread and where it is.
   *
   * @param call the library's method that it is in, or empty
   * @param place the program's line, or empty if it runs none of the program
   */
  public record Activity(String thread, String call, String place) {}

  /**
   * A call that waits.
   *
   * @param needsPeer whether nothing but a message can end it
   * @param held whether it would have returned, did {@code --check} not hold it
   */
  public record Wait(
      Activity activity, boolean needsPeer, boolean held, List<Transfer> transfers) {}

  public FieldWriter write(FieldWriter out) {
    out.number(progress).flag(writing).number(traffic.size());
    traffic.forEach(each -> out.number(each.peer).number(each.sent).number(each.received));
    out.number(waits.size());
    for (Wait wait : waits) {
      write(out, wait.activity);
      write(out.flag(wait.needsPeer).flag(wait.held), wait.transfers);
    }
    out.number(others.size());
    others.forEach(other -> write(out, other));
    write(out, unreceived);
    return out.text(closedAt);
  }

  private static void write(FieldWriter out, Activity activity) {
    out.text(activity.thread).text(activity.call).text(activity.place);
  }

  private static void write(FieldWriter out, List<Transfer> transfers) {
    out.number(transfers.size());
    for (Transfer each : transfers) {
      out.text(each.use.name()).flag(each.outgoing).number(each.peer).number(each.member);
      out.number(each.tag).text(each.communicator).text(each.context);
    }
  }

  public static Snapshot read(FieldReader in) throws ProtocolException {
    return new Snapshot(
        in.number(),
        in.flag(),
        in.list(() -> new Traffic(in.number(), in.number(), in.number())),
        in.list(() -> new Wait(activity(in), in.flag(), in.flag(), in.list(() -> transfer(in)))),
        in.list(() -> activity(in)),
        in.list(() -> transfer(in)),
        in.text());
  }

  private static Activity activity(FieldReader in) throws ProtocolException {
    return new Activity(in.text(), in.text(), in.text());
  }

  private static Transfer transfer(FieldReader in) throws ProtocolException {
    return new Transfer(
        use(in.text()), in.flag(), in.number(), in.number(), in.number(), in.text(), in.text());
  }

  private static Use use(String name) throws ProtocolException {
    try {
      return Use.valueOf(name);
    } catch (IllegalArgumentException e) {
      throw new ProtocolException("a snapshot with a message for " + name);
    }
  }
}
