package jmpi.internal.collective;

import jmpi.MpiException.Kind;
import jmpi.internal.datatype.View;
import jmpi.internal.engine.Engine;
import jmpi.internal.engine.Operation;
import jmpi.internal.engine.Operation.Failure;
import jmpi.internal.engine.Receive;
import jmpi.internal.engine.Send;
import jmpi.internal.messaging.Staging;
import jmpi.internal.schedule.Span;
import org.jspecify.annotations.Nullable;

/**
 * Runs one call's program, any number of times but one at a time. It never waits: it returns what
 * is to be waited for, so the blocking and the nonblocking forms differ only in how they wait. Only
 * the engine's owner may use it.
 */
final class Execution {
  final Call call;
  private final Engine engine;
  private final long context;

  /** Messages name their sender by peer id, which means the same in both groups of a call. */
  private final int self;

  private final Scratch scratch;
  private final Program program;
  private final Instruction[] instructions;
  private final boolean writesOutput;
  private final View[] buffers = {View.EMPTY, View.EMPTY, View.EMPTY};

  private Scratch.@Nullable Loan loan;
  private boolean running;
  private int tag;
  private int next;
  private @Nullable Failure failure;

  Execution(Call call, Planning planning, Scratch scratch) {
    this.call = call;
    this.scratch = scratch;
    engine = call.scope().engine();
    context = call.scope().collectiveContext();
    self = call.scope().endpoint().job().rank();
    program = new Program(call, planning, this);
    instructions = program.instructions;
    writesOutput = !program.writtenOutput.isEmpty();
  }

  boolean isRunning() {
    return running;
  }

  /**
   * Makes a run on checked buffers ready. What it returns is for the calling thread to do after the
   * run.
   */
  @Nullable WriteBack begin(View in, View out, int newTag) {
    WriteBack writeBack = null;
    if (program.usesInput) {
      boolean endangered = writesOutput && Aliasing.mayOverlap(in, out);
      buffers[Span.INPUT] = endangered ? Staging.copyOf(in) : Staging.readable(in);
    }
    if (program.usesOutput) {
      View target = Staging.readable(out);
      buffers[Span.OUTPUT] = target;
      if (target != out && writesOutput) {
        writeBack = new WriteBack(target, out, program.writtenOutput);
      }
    }
    if (program.scratchBytes > 0) {
      loan = scratch.borrow(program.scratchBytes);
      buffers[Span.SCRATCH] = loan.view;
    }
    tag = newTag;
    next = 0;
    running = true;
    return writeBack;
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

  View view(Span span) {
    return buffers[span.buffer()];
  }

  void start(Send send, int peer) {
    engine.start(send.to(peer, context, self, tag));
  }

  void start(Receive receive, int peer) {
    engine.start(receive.from(peer, context, peer, tag));
  }

  /** Stops the run. Going on would hand other ranks a wrong result, which is worse than none. */
  void fail(Failure cause) {
    if (failure == null) {
      failure = new Failure(cause.kind(), call + ": " + cause.detail(), cause.cause());
    }
  }

  void operatorThrew(RuntimeException e) {
    fail(new Failure(Kind.OPERATOR, "the operator threw " + e, e));
  }

  /** Withdraws the transfers still running, one by one, so that none touches a buffer later. */
  private @Nullable Operation windDown() {
    while (next > 0) {
      if (instructions[--next] instanceof Instruction.Transfer transfer) {
        Operation operation = transfer.operation();
        if (!operation.isDone()) {
          engine.cancel(operation);
        }
        if (!operation.isDone()) {
          return operation;
        }
      }
    }
    return null;
  }
}
