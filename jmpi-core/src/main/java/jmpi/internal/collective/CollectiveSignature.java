package jmpi.internal.collective;

import java.util.StringJoiner;
import jmpi.Intercommunicator;
import jmpi.internal.datatype.TypeCode;
import jmpi.internal.reduction.Predefined;
import org.jspecify.annotations.Nullable;

/**
 * What ranks must agree on in a collective, in the 32 bits that each of its messages carries. From
 * the lowest: the {@link TypeCode}, the operator, the kind, the purpose, and the root's low 16
 * bits.
 */
@SuppressWarnings("EnumOrdinal") // All ranks run the same code.
public final class CollectiveSignature {
  private static final int OP_SHIFT = TypeCode.BITS;
  private static final int KIND_SHIFT = OP_SHIFT + 4;
  private static final int PURPOSE_SHIFT = KIND_SHIFT + 4;
  private static final int ROOT_SHIFT = PURPOSE_SHIFT + 2;
  private static final int NIBBLE = 15;

  /** A program's own operators cannot be told apart from rank to rank. */
  private static final int OWN_OP = NIBBLE;

  private static final int AMONG_NEIGHBORS = 1;
  private static final int FOR_COMMUNICATOR = 2;

  private CollectiveSignature() {}

  /** With no type yet, since that may differ from message to message. */
  static int of(Call call) {
    int op =
        call.op() instanceof Predefined known
            ? known.ordinal() + 1
            : call.op() == null ? 0 : OWN_OP;
    int purpose =
        call.makesCommunicator()
            ? FOR_COMMUNICATOR
            : call.among() == CollectiveArguments.Among.NEIGHBORS ? AMONG_NEIGHBORS : 0;
    int root = call.root() == Intercommunicator.ROOT ? call.scope().rank() : call.root();
    return op << OP_SHIFT
        | call.kind().ordinal() << KIND_SHIFT
        | purpose << PURPOSE_SHIFT
        | root << ROOT_SHIFT;
  }

  /** What two calls differ in, or null if their messages suit each other. */
  static @Nullable String difference(int one, int other) {
    int differing = one ^ other;
    if (kind(one) != kind(other) || purpose(one) != purpose(other)) {
      return "kind";
    }
    if (differing >>> ROOT_SHIFT != 0) {
      return "root";
    }
    if (op(one) != op(other)) {
      return "operator";
    }
    return typesDiffer(one & TypeCode.MASK, other & TypeCode.MASK) ? "element type" : null;
  }

  static boolean typesDiffer(int oneCode, int otherCode) {
    return oneCode != otherCode && oneCode != TypeCode.ANY && otherCode != TypeCode.ANY;
  }

  /** Such as "reduce of double with SUM and root 2". */
  public static String describe(int signature) {
    Collective kind = kind(signature);
    if (purpose(signature) == FOR_COMMUNICATOR) {
      return kind == Collective.BROADCAST ? "duplicate" : "split";
    }
    int type = signature & TypeCode.MASK;
    int op = op(signature);
    StringJoiner with = new StringJoiner(" and ", " with ", "").setEmptyValue("");
    if (op != 0) {
      with.add(op == OWN_OP ? "an operator of its own" : Predefined.values()[op - 1].toString());
    }
    if (kind.hasRoot()) {
      with.add("root " + (signature >>> ROOT_SHIFT));
    }
    return (purpose(signature) == AMONG_NEIGHBORS ? "a topology's " : "")
        + kind
        + (type == TypeCode.ANY ? "" : " of " + TypeCode.describe(type))
        + with;
  }

  private static int op(int signature) {
    return signature >>> OP_SHIFT & NIBBLE;
  }

  private static Collective kind(int signature) {
    return Collective.values()[signature >>> KIND_SHIFT & NIBBLE];
  }

  private static int purpose(int signature) {
    return signature >>> PURPOSE_SHIFT & (AMONG_NEIGHBORS | FOR_COMMUNICATOR);
  }
}
