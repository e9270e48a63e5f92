package jmpi.internal.bootstrap;

import java.net.ProtocolException;
import java.util.List;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;

/**
 * What one rank is doing, as it tells jmpirun. Ranks are named by their numbers in the job.
 *
 * @param progress changes whenever the rank starts to wait, or polls
 * @param writing whether it has frames left to write
 * @param waits the program's threads that wait in the library
 * @param awaited the ranks whose messages could set one of its threads going; {@link #ANY} if there
 *     is no telling
 * @param others its other threads
 * @param unreceived some of the messages that wait for their receive
 * @param closedAt where the program closed the library, or empty
 * @param mainHasEnded whether only other threads keep the rank alive
 */
public record Snapshot(
    int progress,
    boolean writing,
    List<Traffic> traffic,
    List<Wait> waits,
    List<Integer> awaited,
    List<Activity> others,
    List<Transfer> unreceived,
    String closedAt,
    boolean mainHasEnded) {
  /**
   * The topic of snapshots. A question is a round's number, with which its answer begins, and
   * whether to look for virtual threads.
   */
  public static final String TOPIC = "snapshot";

  /**
   * The topic of a far cheaper look, which gives only a number that changes with every call. It is
   * 0 or more while the rank sleeps in the library, and below {@link #AWAKE} while it rests
   * outside.
   */
  public static final String PULSE_TOPIC = "pulse";

  /** The topic under which a closed rank that a peer has waited for gives the line of its close. */
  public static final String CLOSING_TOPIC = "closing";

  /** The pulse of a rank that runs. */
  public static final int AWAKE = -1;

  /** The peer or the tag of a receive that takes any. */
  public static final int ANY = -1;

  /** The place of a stack that has none of the program on it. */
  public static final String UNKNOWN_PLACE = "an unknown line";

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

  /** What a thread will do if nobody wakes it. */
  public enum Stance {
    /** Anything: it computes, reads, or waits for a limited time. */
    ACTIVE,
    /** Nothing, for ever. */
    DORMANT,
    /** Nothing but end, as a pool's idle thread does after a while. */
    EXPIRING
  }

  /**
   * A thread and where it is.
   *
   * @param call the library's method that it is in, or empty
   * @param place the program's line, or empty if it runs none of the program
   * @param wakeups for one that is not active, changes whenever it has run
   */
  public record Activity(
      String thread, String call, String place, Stance stance, boolean daemon, long wakeups) {
    public boolean isActive() {
      return stance == Stance.ACTIVE;
    }

    public Activity in(String otherCall) {
      return new Activity(thread, otherCall, place, stance, daemon, wakeups);
    }

    public boolean inProgram() {
      return !place.isEmpty();
    }
  }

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
    out.numbers(awaited).number(others.size());
    others.forEach(other -> write(out, other));
    write(out, unreceived);
    return out.text(closedAt).flag(mainHasEnded);
  }

  private static void write(FieldWriter out, Activity activity) {
    out.text(activity.thread).text(activity.call).text(activity.place);
    out.text(activity.stance.name()).flag(activity.daemon).wide(activity.wakeups);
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
        in.numbers(),
        in.list(() -> activity(in)),
        in.list(() -> transfer(in)),
        in.text(),
        in.flag());
  }

  private static Activity activity(FieldReader in) throws ProtocolException {
    return new Activity(
        in.text(), in.text(), in.text(), constant(Stance.class, in), in.flag(), in.wide());
  }

  private static Transfer transfer(FieldReader in) throws ProtocolException {
    return new Transfer(
        constant(Use.class, in),
        in.flag(),
        in.number(),
        in.number(),
        in.number(),
        in.text(),
        in.text());
  }

  private static <E extends Enum<E>> E constant(Class<E> type, FieldReader in)
      throws ProtocolException {
    String name = in.text();
    try {
      return Enum.valueOf(type, name);
    } catch (IllegalArgumentException e) {
      throw new ProtocolException("a snapshot with the unknown word " + name);
    }
  }
}
