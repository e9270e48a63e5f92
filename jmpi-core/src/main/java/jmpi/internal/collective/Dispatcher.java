package jmpi.internal.collective;

import jmpi.PersistentRequest;
import jmpi.Request;
import jmpi.internal.collective.CollectiveArguments.Among;
import jmpi.internal.messaging.Scope;

/** Takes a collective to its execution, in one of the three forms. */
public abstract class Dispatcher {
  final CollectiveArguments arguments;
  final Among among;

  Dispatcher(CollectiveArguments arguments, Among among) {
    this.arguments = arguments;
    this.among = among;
  }

  /** A decorator of another dispatcher. */
  protected Dispatcher(Dispatcher plain) {
    this(plain.arguments, plain.among);
  }

  /** For the collectives of one group. */
  public static Dispatcher of(Scope scope) {
    return new PlainDispatcher(scope, new GroupPlanning(scope), Among.ONE_GROUP);
  }

  /** For the collectives between this rank's group, of these peers, and the scope's. */
  public static Dispatcher between(Scope scope, int[] localPeers) {
    return new PlainDispatcher(scope, new TwoGroupPlanning(scope, localPeers), Among.TWO_GROUPS);
  }

  public abstract void run(CollectiveArguments call);

  public abstract Request start(CollectiveArguments call);

  public abstract PersistentRequest prepare(CollectiveArguments call);

  /**
   * A dispatcher whose calls take their turn among this one's. On a {@code grid}, neighbours come
   * in pairs: the one below, then the one above.
   */
  public abstract Dispatcher amongNeighbors(int[] sources, int[] destinations, boolean grid);
}
