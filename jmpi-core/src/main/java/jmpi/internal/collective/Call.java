package jmpi.internal.collective;

import java.util.Arrays;
import jmpi.Intercommunicator;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Op;
import jmpi.PointToPoint;
import jmpi.internal.messaging.Scope;
import jmpi.internal.reduction.Operator;
import jmpi.internal.reduction.Predefined;
import jmpi.internal.reduction.Reducer;
import jmpi.internal.schedule.Blocks;
import jmpi.internal.schedule.Span;
import org.jspecify.annotations.Nullable;

/**
 * A collective's arguments, without their memory: all that its schedule depends on. The methods
 * check them while turning them into spans, which happens only when a call is not in the cache.
 */
record Call(
    Scope scope,
    Collective kind,
    Operand in,
    Operand out,
    boolean hasOneBuffer,
    @Nullable Op op,
    int root,
    CollectiveArguments.Among among,
    boolean makesCommunicator) {
  @SuppressWarnings("ReferenceEquality")
  static Call of(Scope scope, CollectiveArguments given) {
    return new Call(
        scope,
        given.kind,
        new Operand(given.in, given.inCounts, given.inOffsets),
        new Operand(given.out, given.outCounts, given.outOffsets),
        given.in == given.out,
        given.op,
        given.root,
        given.among,
        given.makesCommunicator);
  }

  /** Between two groups or among neighbours, a call with one buffer works on a copy of it. */
  boolean inPlace() {
    return hasOneBuffer && in.bytes > 0 && among == CollectiveArguments.Among.ONE_GROUP;
  }

  /** The whole of one buffer. In place there is only the output. */
  Span all(Operand operand) {
    return new Span(bufferOf(operand), 0, operand.bytes);
  }

  /** The bytes of each of a buffer's equal blocks. */
  long blockBytes(Operand operand, int blocks) {
    if (blocks > 0 && operand.count() % blocks != 0) {
      throw error(Kind.BUFFER, nameOf(operand) + " cannot be cut into " + blocks + " equal blocks");
    }
    return blocks == 0 ? 0 : operand.bytes / blocks;
  }

  /** A buffer's blocks, varying or equal as the kind of call has them. */
  Blocks blocks(Operand operand, int blocks) {
    return kind.isVarying()
        ? varyingBlocks(operand, blocks)
        : Blocks.equal(bufferOf(operand), blockBytes(operand, blocks));
  }

  /** The blocks that a buffer's counts and offsets mark. */
  Blocks varyingBlocks(Operand operand, int blocks) {
    long[] counts = perBlock(operand.counts, blocks, "counts");
    long[] offsets = perBlock(operand.offsets, blocks, "offsets");
    for (int i = 0; i < blocks; i++) {
      if (counts[i] < 0
          || (counts[i] > 0 && (offsets[i] < 0 || counts[i] > operand.count() - offsets[i]))) {
        throw error(
            Kind.BUFFER,
            "block %d, of %d elements at offset %d, lies outside %s"
                .formatted(i, counts[i], offsets[i], nameOf(operand)));
      }
    }
    return Blocks.at(bufferOf(operand), inBytes(offsets, operand), inBytes(counts, operand));
  }

  /** The bytes that each of these ranks gets of a reduce-scatter, which the output must hold. */
  long[] scatteredBytes(int rank, int ranks) {
    requireOneType();
    long[] bytes = new long[ranks];
    if (kind == Collective.REDUCE_SCATTER) {
      Arrays.fill(bytes, blockBytes(in, ranks));
    } else {
      long[] counts = perBlock(in.counts, ranks, "counts");
      long left = in.count();
      for (long count : counts) {
        left = count < 0 || left < 0 ? -1 : left - count;
      }
      if (left != 0) {
        throw error(
            Kind.BUFFER, "the counts " + Arrays.toString(counts) + " do not add up to the input");
      }
      bytes = inBytes(counts, in);
    }
    if (out.bytes < bytes[rank] || (kind == Collective.REDUCE_SCATTER && !inPlace())) {
      requireBytes(out, bytes[rank]);
    }
    return bytes;
  }

  void requireBytes(Operand operand, long bytes) {
    if (operand.bytes != bytes) {
      throw error(Kind.BUFFER, nameOf(operand) + " must have " + bytes + " bytes");
    }
  }

  /** The root, which must be one of this many ranks. */
  int rootAmong(int ranks) {
    if (root < 0 || root >= ranks) {
      throw error(Kind.RANK, "the ranks are 0 to " + (ranks - 1));
    }
    return root;
  }

  /** The operator, made ready for the input's datatype. */
  Reducer newReducer() {
    if (!(op instanceof Operator operator)
        || operator == Predefined.REPLACE
        || operator == Predefined.NO_OP) {
      throw error(Kind.OPERATOR, op + " is no operator for a collective");
    }
    if (in.bytes == 0) {
      // Nothing is combined, and Data.empty() may stand for a vector of any type.
      return Predefined.NO_OP.reducerFor(in.type);
    }
    if (!operator.accepts(in.type)) {
      throw error(Kind.OPERATOR, op + " is not defined on " + in.type);
    }
    return operator.reducerFor(in.type);
  }

  /** The length of a reduction, on a rank that gets the result. */
  long vectorBytes() {
    requireOneType();
    requireBytes(out, in.bytes);
    return in.bytes;
  }

  private void requireOneType() {
    if (in.bytes > 0 && out.bytes > 0 && !in.type.primitive().equals(out.type.primitive())) {
      throw error(Kind.TYPE, "input and output must have the same type of element");
    }
  }

  MpiException error(Kind errorKind, String problem) {
    return scope.error(errorKind, this + ": " + problem);
  }

  @Override
  public String toString() {
    if (makesCommunicator) {
      return CollectiveSignature.describe(CollectiveSignature.of(this));
    }
    String operands =
        switch (kind) {
          case BARRIER -> "";
          case BROADCAST -> " of " + out;
          default -> " of " + in + (inPlace() ? " in place" : " into " + out);
        };
    return kind + operands + (kind.hasRoot() ? " with root " + rootName() : "");
  }

  private String rootName() {
    return switch (root) {
      case PointToPoint.NO_RANK -> "NO_RANK";
      case Intercommunicator.ROOT -> "ROOT";
      default -> Integer.toString(root);
    };
  }

  private long[] perBlock(long @Nullable [] values, int blocks, String what) {
    if (values == null || values.length != blocks) {
      int given = values == null ? 0 : values.length;
      throw error(Kind.ARGUMENT, "it needs " + blocks + " " + what + ", but has " + given);
    }
    return values;
  }

  private static long[] inBytes(long[] elements, Operand operand) {
    long[] bytes = new long[elements.length];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = elements[i] * operand.type.size();
    }
    return bytes;
  }

  private int bufferOf(Operand operand) {
    return operand == in && !inPlace() ? Span.INPUT : Span.OUTPUT;
  }

  private String nameOf(Operand operand) {
    return operand == in ? "the input" : "the output";
  }
}
