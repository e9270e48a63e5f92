package jmpi.internal.check;

import jmpi.Data;
import jmpi.Datatype;
import jmpi.Op;
import jmpi.PointToPoint;
import jmpi.internal.collective.Collective;
import jmpi.internal.collective.CollectiveArguments;
import jmpi.internal.collective.CollectiveArguments.Among;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.UserCall;
import jmpi.internal.reduction.Predefined;
import org.jspecify.annotations.Nullable;

/**
 * What all ranks must agree on in a collective.
 *
 * @param blockBytes one rank's share, unless shares may differ
 */
record Signature(
    Scope scope,
    String name,
    int root,
    @Nullable Op op,
    Datatype type,
    long blockBytes,
    long countsHash) {
  static final int WORDS = 6;

  private static final int NAME = 0;
  private static final int ROOT = 1;
  private static final int OP = 2;
  private static final int TYPE = 3;
  private static final int BYTES = 4;
  private static final int COUNTS = 5;

  private static final int NO_ROOT = -1;
  private static final long VARIES = -1;

  static Signature of(UserCall call) {
    if (call.kind == UserCall.Kind.JOINT) {
      int root =
          call.subject == null && call.destination >= 0 && !facesOtherGroup(call.scope)
              ? call.destination
              : NO_ROOT;
      return new Signature(call.scope, call.name, root, null, Datatype.BYTE, VARIES, 0);
    }
    CollectiveArguments arguments = call.collective();
    Data data = dataOf(call);
    return new Signature(
        call.scope,
        call.name,
        arguments.kind.hasRoot() ? arguments.root : NO_ROOT,
        arguments.op,
        data.type(),
        blockBytes(call, data),
        countsHash(call, data));
  }

  static boolean facesOtherGroup(Scope scope) {
    return scope.rank() >= scope.size()
        || scope.peer(scope.rank()) != scope.endpoint().job().rank();
  }

  /** The buffer that every rank uses. */
  private static Data dataOf(UserCall call) {
    return switch (call.collective().kind) {
      case BROADCAST, SCATTER, SCATTER_VARYING, ALL_GATHER_VARYING -> call.received;
      default -> call.sent;
    };
  }

  private static long blockBytes(UserCall call, Data data) {
    Collective kind = call.collective().kind;
    boolean bothGroupsAlike =
        kind == Collective.ALL_REDUCE
            || (call.collective().root != PointToPoint.NO_RANK && kind == Collective.BROADCAST);
    if (call.collective().among != Among.ONE_GROUP && !bothGroupsAlike) {
      return VARIES;
    }
    boolean inPlace = call.sent.equals(call.received);
    return switch (kind) {
      case GATHER_VARYING, SCATTER_VARYING, ALL_GATHER_VARYING, ALL_TO_ALL_VARYING -> VARIES;
      case GATHER, SCATTER, ALL_GATHER -> data.byteSize() / (inPlace ? call.scope.size() : 1);
      case ALL_TO_ALL -> data.byteSize() / call.scope.size();
      default -> data.byteSize();
    };
  }

  /** Of the counts that every rank must give alike. */
  private static long countsHash(UserCall call, Data data) {
    CollectiveArguments arguments = call.collective();
    long[] counts =
        switch (arguments.kind) {
          case ALL_GATHER_VARYING -> arguments.outCounts;
          case REDUCE_SCATTER_VARYING -> arguments.inCounts;
          default -> null;
        };
    long hash = 0;
    for (int i = 0;
        counts != null && arguments.among == Among.ONE_GROUP && i < counts.length;
        i++) {
      hash = hash * 0x9E3779B97F4A7C15L + counts[i] * data.type().size();
    }
    return hash;
  }

  long[] words() {
    long[] words = new long[WORDS];
    words[NAME] = name.hashCode();
    words[ROOT] = root;
    // A program's own operators cannot be told apart from rank to rank.
    words[OP] = op instanceof Predefined known ? known.name().hashCode() : 0;
    words[TYPE] = blockBytes == 0 ? 0 : typeOf(type);
    words[BYTES] = blockBytes;
    words[COUNTS] = countsHash;
    return words;
  }

  /** A number for a type's one primitive; 0 for bytes, which may be anything, and for a mix. */
  static long typeOf(Datatype type) {
    Primitive primitive = (Primitive) type.primitive().orElse(Primitive.BYTE);
    return primitive == Primitive.BYTE ? 0 : primitive.name().hashCode();
  }

  static boolean typesDiffer(long one, long other) {
    return one != other && one != 0 && other != 0;
  }

  /** What two ranks' calls differ in, which both find alike; null if they agree. */
  @Nullable String difference(long[] mine, long[] theirs) {
    if (mine[NAME] != theirs[NAME]) {
      return "kind";
    }
    if (rootsDiffer(mine[ROOT], theirs[ROOT])) {
      return "root";
    }
    if (mine[OP] != theirs[OP]
        && mine[ROOT] != PointToPoint.NO_RANK
        && theirs[ROOT] != PointToPoint.NO_RANK) {
      return "operator";
    }
    boolean sized = mine[BYTES] != VARIES && theirs[BYTES] != VARIES;
    if ((sized || mine[COUNTS] != 0) && typesDiffer(mine[TYPE], theirs[TYPE])) {
      return "element type";
    }
    return (sized && mine[BYTES] != theirs[BYTES]) || mine[COUNTS] != theirs[COUNTS]
        ? "count"
        : null;
  }

  /** Between two groups, exactly one names a rank as the root. */
  private boolean rootsDiffer(long mine, long theirs) {
    return (facesOtherGroup(scope) && mine != NO_ROOT)
        ? (mine < 0) == (theirs < 0)
        : mine != theirs;
  }

  @Override
  public String toString() {
    String data =
        blockBytes <= 0 || type.size() == 0 ? "" : " of " + blockBytes / type.size() + " x " + type;
    String communicator = name.matches("(Window|ParallelFile)\\..*") ? "" : " on " + scope.title();
    return data
        + (op == null ? "" : " with " + op)
        + (root < 0 ? "" : " with root " + root)
        + communicator;
  }
}
