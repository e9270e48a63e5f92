package jmpi.internal.closing;

import java.io.IOException;
import java.io.InputStream;
import java.lang.StackWalker.StackFrame;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds out whether {@code close} was called because an exception is leaving a block.
 *
 * <p>Java does not tell a resource that. But a compiler emits the call of {@code close} in a {@code
 * try} with resources or a {@code finally} twice: once for the normal way out, and once in a
 * handler that throws the exception again. The stack says which of the two is running.
 */
public final class Unwinding {
  private record Step(Instruction instruction, int byteCodeIndex, int line) {}

  private final List<Step> steps = new ArrayList<>();
  private final Map<Label, Integer> stepAt = new HashMap<>();

  private Unwinding(CodeModel code) {
    int index = 0;
    int line = -1;
    for (CodeElement element : code) {
      switch (element) {
        case LabelTarget target -> stepAt.put(target.label(), steps.size());
        case LineNumber number -> line = number.line();
        case Instruction instruction -> {
          steps.add(new Step(instruction, index, line));
          index += instruction.sizeInBytes();
        }
        default -> {}
      }
    }
  }

  /** Looks at the caller of the library's {@code close}, and through wrappers' closes at theirs. */
  public static boolean isUnderWay() {
    String callee = "";
    for (StackFrame frame : frames()) {
      if (isClose(callee) && isInHandler(frame, callee)) {
        return true;
      }
      callee = frame.getMethodName();
      if (!isClose(callee) && !frame.getClassName().startsWith("jmpi.internal.")) {
        break;
      }
    }
    return false;
  }

  /** Looks at every caller, for when a wrong no costs more than a wrong yes. */
  public static boolean isUnderWayInAnyCaller() {
    List<StackFrame> frames = frames();
    return IntStream.range(1, frames.size())
        .anyMatch(at -> isInHandler(frames.get(at), frames.get(at - 1).getMethodName()));
  }

  private static List<StackFrame> frames() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).walk(Stream::toList);
  }

  private static boolean isInHandler(StackFrame frame, String callee) {
    return codeOf(frame)
        .filter(code -> new Unwinding(code).rethrowsAfter(frame, callee))
        .isPresent();
  }

  private static boolean isClose(String method) {
    return method.startsWith("close");
  }

  /** Nothing for a class that has no readable class file, such as a proxy. */
  private static Optional<CodeModel> codeOf(StackFrame frame) {
    String file = "/" + frame.getClassName().replace('.', '/') + ".class";
    try (InputStream in = frame.getDeclaringClass().getResourceAsStream(file)) {
      return in == null
          ? Optional.empty()
          : ClassFile.of().parse(in.readAllBytes()).methods().stream()
              .filter(method -> method.methodName().equalsString(frame.getMethodName()))
              .filter(method -> method.methodType().equalsString(frame.getDescriptor()))
              .findFirst()
              .flatMap(MethodModel::code);
    } catch (IOException | IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }

  /** A coverage agent moves the instructions of the class that runs, but keeps their lines. */
  private boolean rethrowsAfter(StackFrame frame, String callee) {
    List<Integer> onLine =
        IntStream.range(0, steps.size())
            .filter(at -> steps.get(at).line() == frame.getLineNumber())
            .filter(
                at ->
                    steps.get(at).instruction() instanceof InvokeInstruction call
                        && call.name().equalsString(callee))
            .boxed()
            .toList();
    List<Integer> exact =
        onLine.stream()
            .filter(at -> steps.get(at).byteCodeIndex() == frame.getByteCodeIndex())
            .toList();
    return !onLine.isEmpty()
        && (exact.isEmpty() ? onLine : exact).stream().allMatch(this::liesBetweenCatchAndThrow);
  }

  /** Whether only an exception leads to a step, and the method can leave it only by another. */
  private boolean liesBetweenCatchAndThrow(int step) {
    BitSet ahead = reachableFrom(step);
    return !ahead.intersects(reachableFrom(0))
        && ahead.stream().anyMatch(at -> steps.get(at).instruction() instanceof ThrowInstruction)
        && ahead.stream().noneMatch(at -> steps.get(at).instruction() instanceof ReturnInstruction);
  }

  /** The steps that can follow while nothing throws. */
  private BitSet reachableFrom(int first) {
    BitSet reached = new BitSet();
    ArrayDeque<Integer> open = new ArrayDeque<>(List.of(first));
    while (!open.isEmpty()) {
      int at = open.pop();
      if (at < steps.size() && !reached.get(at)) {
        reached.set(at);
        Instruction instruction = steps.get(at).instruction();
        jumpsOf(instruction).map(stepAt::get).forEach(open::push);
        if (fallsThrough(instruction.opcode())) {
          open.push(at + 1);
        }
      }
    }
    return reached;
  }

  private static Stream<Label> jumpsOf(Instruction instruction) {
    return switch (instruction) {
      case BranchInstruction branch -> Stream.of(branch.target());
      case TableSwitchInstruction table -> targets(table.cases(), table.defaultTarget());
      case LookupSwitchInstruction lookup -> targets(lookup.cases(), lookup.defaultTarget());
      default -> Stream.empty();
    };
  }

  private static Stream<Label> targets(List<SwitchCase> cases, Label otherwise) {
    return Stream.concat(cases.stream().map(SwitchCase::target), Stream.of(otherwise));
  }

  private static boolean fallsThrough(Opcode opcode) {
    return switch (opcode) {
      case GOTO, GOTO_W, TABLESWITCH, LOOKUPSWITCH, ATHROW -> false;
      default -> opcode.kind() != Opcode.Kind.RETURN;
    };
  }
}
