package jmpi.internal.collective;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jmpi.MpiException.Kind;
import jmpi.internal.collective.Instruction.Transfer;
import jmpi.internal.datatype.TypeCode;
import jmpi.internal.kernel.Outbox;
import jmpi.internal.reduction.Reducer;
import jmpi.internal.schedule.Reduction;
import jmpi.internal.schedule.Schedule;
import jmpi.internal.schedule.Span;
import jmpi.internal.schedule.Step;
import org.jspecify.annotations.Nullable;

/** A call's schedule as instructions, and what they do to its buffers. */
final class Program {
  /** Stands in for the operator of a call that has none. */
  private static final Reduction NO_REDUCTION = Reduction.ofElements(1);

  final Instruction[] instructions;
  final long scratchBytes;
  final List<Span> writtenOutput = new ArrayList<>();
  boolean usesInput;
  boolean usesOutput;

  private final Call call;
  private final List<Instruction> translated = new ArrayList<>();
  private final List<Transfer> running = new ArrayList<>();

  Program(Call call, Planning planning, Execution owner) {
    this.call = call;
    Reducer reducer = call.kind().reduces() ? call.newReducer() : null;
    Schedule schedule = planning.plan(call, reducer == null ? NO_REDUCTION : reducer.traits());
    for (Step step : schedule.steps()) {
      translate(step, planning, owner, reducer);
    }
    instructions = translated.toArray(new Instruction[0]);
    scratchBytes = schedule.scratchBytes();
    int signature = CollectiveSignature.of(call);
    for (Instruction instruction : instructions) {
      if (instruction instanceof Transfer transfer) {
        transfer.signature = signature | typeCodeOf(transfer.place);
      }
    }
  }

  /** Not a pattern switch, since linking the first of those slows a rank's start. */
  private void translate(Step step, Planning planning, Execution owner, @Nullable Reducer reducer) {
    if (step instanceof Step.Send send) {
      Outbox outbox = call.scope().engine.peers.outbox(planning.peer(send.peer()));
      start(new Instruction.Sending(outbox, read(send.from())));
    } else if (step instanceof Step.Receive receive) {
      start(
          new Instruction.Receiving(planning.peer(receive.peer()), written(receive.into()), null));
    } else if (step instanceof Step.ReceiveReduce fused) {
      read(fused.other());
      Combination combination = new Combination(fused, owner, Objects.requireNonNull(reducer));
      start(
          new Instruction.Receiving(
              planning.peer(fused.peer()), written(fused.into()), combination));
    } else if (step instanceof Step.Reduce reduce) {
      read(reduce.left());
      read(reduce.right());
      written(reduce.into());
      translated.add(new Instruction.Reducing(reduce, Objects.requireNonNull(reducer)));
    } else if (step instanceof Step.Copy copy) {
      checkTypes(read(copy.from()), written(copy.into()));
      translated.add(new Instruction.Copying(copy));
    } else {
      for (Transfer transfer : running) {
        translated.add(new Instruction.Awaiting(transfer));
      }
      running.clear();
    }
  }

  /** A rank's own block passes in no message, whose type would be checked. */
  private void checkTypes(Span from, Span into) {
    if (from.buffer() != Span.INPUT || into.buffer() != Span.OUTPUT || into.bytes() == 0) {
      return;
    }
    int sent = call.in().typeCodeAt(from.offset());
    int received = call.out().typeCodeAt(into.offset());
    if (CollectiveSignature.typesDiffer(sent, received)) {
      throw call.error(
          Kind.TYPE,
          "this rank sends itself %s, but expects %s"
              .formatted(TypeCode.describe(sent), TypeCode.describe(received)));
    }
  }

  /** Scratch memory holds elements of the input, or on a rank that has none, of the output. */
  private int typeCodeOf(Instruction.Place place) {
    if (place.bytes == 0) {
      return TypeCode.ANY;
    }
    boolean ofInput = place.buffer == Span.INPUT || (place.buffer == Span.SCRATCH && usesInput);
    Operand operand = ofInput ? call.in() : call.out();
    int code = place.buffer == Span.SCRATCH ? operand.typeCode : operand.typeCodeAt(place.offset);
    return code == TypeCode.ANY && call.kind().reduces() ? TypeCode.ONLY_BYTES : code;
  }

  private void start(Transfer transfer) {
    translated.add(transfer);
    running.add(transfer);
  }

  private Span read(Span span) {
    usesInput |= span.buffer() == Span.INPUT;
    usesOutput |= span.buffer() == Span.OUTPUT;
    return span;
  }

  private Span written(Span span) {
    if (span.buffer() == Span.OUTPUT) {
      writtenOutput.add(span);
    }
    return read(span);
  }
}
