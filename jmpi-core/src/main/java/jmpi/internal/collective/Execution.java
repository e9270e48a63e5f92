package jmpi.internal.collective;

import jmpi.MpiException.Kind;
import jmpi.Op;
import jmpi.internal.datatype.Aliasing;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Failure;
import jmpi.internal.kernel.Matcher;
import jmpi.internal.kernel.Operation;
import jmpi.internal.messaging.CollectiveLog;
import jmpi.internal.messaging.Staging;
import jmpi.internal.schedule.Span;
import org.jspecify.annotations.Nullable;

/**
 * Runs one call's program, any number of times but one at a time. It returns what is to be waited
 * for, so the blocking and the nonblocking forms differ only in how they wait. Only the engine's
 * owner may use it.
 */
final class Execution {
  final Engine engine;
  final Matcher matcher;
  final long context;
  final View[] buffers = {View.EMPTY, View.EMPTY, View.EMPTY};
  int tag;

  private final Call call;
  private final Scratch scratch;
  private final Program program;
  private final Instruction[] instructions;
  private final boolean writesOutput;
  private final long[] log;
  private final long logEntry;

  // The call's own, as fields that the interpreter reads with no call.
  private final Operand input;
  private final Operand output;
  private final @Nullable Op op;
  private final int root;
  private final boolean hasOneBuffer;
  private final boolean makesCommunicator;
  private final boolean hasBlocks;

  private Scratch.@Nullable Loan loan;
  private boolean running;
  private int next;
  private @Nullable Failure failure;

  Execution(Call call, Planning planning, Scratch scratch) {
    this.call = call;
    this.scratch = scratch;
    engine = call.scope().engine;
    matcher = engine.matcher;
    context = call.scope().collectiveContext();
    input = call.in();
    output = call.out();
    op = call.op();
    root = call.root();
    hasOneBuffer = call.hasOneBuffer();
    makesCommunicator = call.makesCommunicator();
    hasBlocks = call.kind().isVarying();
    log = call.scope().log.entries;
    logEntry = (1L << Integer.SIZE) + (CollectiveSignature.of(call) & 0xffffffffL);
    program = new Program(call, planning, this);
    instructions = program.instructions;
    writesOutput = !program.writtenOutput.isEmpty();
  }

  /** Whether it can serve a call of its kind now. */
  @SuppressWarnings("ReferenceEquality") // Of values that have no other.
  boolean fits(CollectiveArguments other) {
    return !running
        && op == other.op
        && root == other.root
        && input.type == other.in.type
        && input.count == other.in.count
        && output.type == other.out.type
        && output.count == other.out.count
        && hasOneBuffer == (other.in == other.out)
        && makesCommunicator == other.makesCommunicator
        && (!hasBlocks
            || (input.hasBlocks(other.in, other.inCounts, other.inOffsets)
                && output.hasBlocks(other.out, other.outCounts, other.outOffsets)));
  }

  /** The blocking form, on buffers that every thread may touch. */
  void runToEnd(View in, View out, Tags tags) {
    begin(in, out, tags.next());
    for (Operation pending; (pending = advance()) != null; ) {
      engine.await(pending);
    }
    Failure failed = end();
    if (failed != null) {
      throw call.scope().error(failed);
    }
  }

  /** Makes a run ready, on buffers that every thread may touch. */
  void begin(View in, View out, int newTag) {
    boolean endangered = program.usesInput && writesOutput && Aliasing.mayOverlap(in, out);
    buffers[Span.INPUT] = endangered ? Staging.copyOf(in) : in;
    buffers[Span.OUTPUT] = out;
    if (program.scratchBytes > 0) {
      loan = scratch.borrow(program.scratchBytes);
      buffers[Span.SCRATCH] = loan.view;
    }
    tag = newTag;
    log[newTag & (CollectiveLog.LENGTH - 1)] = ((long) newTag << Integer.SIZE) + logEntry;
    next = 0;
    running = true;
  }

  /** Goes on as far as it can. Returns the transfer that holds it up, or null at the end. */
  @Nullable Operation advance() {
    for (; next < instructions.length && failure == null; next++) {
      Operation pending = instructions[next].run(this);
      if (pending != null) {
        return pending;
      }
    }
    return failure == null ? null : windDown();
  }

  /** Ends a run that has advanced to its end, and returns its failure, if any. */
  @Nullable Failure end() {
    if (loan != null) {
      scratch.giveBack(loan);
      loan = null;
      buffers[Span.SCRATCH] = View.EMPTY;
    }
    buffers[Span.INPUT] = View.EMPTY;
    buffers[Span.OUTPUT] = View.EMPTY;
    Failure result = failure;
    failure = null;
    running = false;
    return result;
  }

  /** Throws unless the buffers can be read and written as the program will. */
  void checkMemory(View in, View out) {
    if (program.usesInput) {
      call.scope().checkMemory(in, false, call.kind().toString());
    }
    if (program.usesOutput) {
      call.scope().checkMemory(out, writesOutput, call.kind().toString());
    }
  }

  /** The input itself, or a copy if the run would touch memory that only one thread may. */
  View reachableInput(View in) {
    return program.usesInput ? Staging.readable(in) : in;
  }

  /** The same for the output. A copy needs {@link #writeBack}. */
  View reachableOutput(View out) {
    return program.usesOutput ? Staging.readable(out) : out;
  }

  boolean writesOutput() {
    return writesOutput;
  }

  void writeBack(View copy, View out) {
    for (Span span : program.writtenOutput) {
      copy.copyTo(span.offset(), out, span.offset(), span.bytes());
    }
  }

  /** Stops the run. Going on would hand other ranks a wrong result, which is worse than none. */
  void fail(Failure cause) {
    if (failure == null) {
      failure = new Failure(cause.kind(), call + ": " + cause.detail(), cause.cause());
      call.scope().endpoint().hasFailedCollective = true;
    }
  }

  void operatorThrew(RuntimeException e) {
    fail(new Failure(Kind.OPERATOR, "the operator threw " + e, e));
  }

  /** Withdraws the transfers still running, one by one, so that none touches a buffer later. */
  private @Nullable Operation windDown() {
    while (next > 0) {
      if (instructions[--next] instanceof Instruction.Transfer transfer) {
        Operation operation = transfer.pending;
        if (operation != null && !operation.done) {
          engine.cancel(operation);
          if (!operation.done) {
            return operation;
          }
        }
      }
    }
    return null;
  }
}
