package jmpi.launcher.program;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.reflect.AccessFlag;
import java.util.BitSet;
import java.util.List;

/**
 * MPJ Express puts a rank, a configuration and a device before a program's own arguments, and
 * mpiJava, whose calls are the same, puts nothing.
 */
final class LeadingArguments {

  private static final List<String> FOR_NATIVE_DEVICE = List.of("0", "0", "native");

  private LeadingArguments() {}

  /** Without the three, which users type themselves when another launcher starts MPJ Express. */
  static List<String> withoutTyped(List<String> arguments) {
    boolean typed = arguments.size() >= 3 && arguments.subList(0, 3).equals(FOR_NATIVE_DEVICE);
    return typed ? arguments.subList(3, arguments.size()) : arguments;
  }

  /** Whether a program that is given so many arguments is beyond doubt one for mpiJava. */
  static boolean areUnwanted(ClassPath classPath, byte[] mainClass, int arguments) {
    try {
      return bringsMpiJava(classPath) || readsExactly(ClassFile.of().parse(mainClass), arguments);
    } catch (IllegalArgumentException damaged) {
      return false; // The JVM reports it.
    }
  }

  /** Of the two libraries, only mpiJava has this method. */
  private static boolean bringsMpiJava(ClassPath classPath) {
    return classPath.read("mpi/MPI").stream()
        .flatMap(bytes -> ClassFile.of().parse(bytes).methods().stream())
        .anyMatch(method -> method.methodName().equalsString("InitNative"));
  }

  /**
   * Whether main reads each of the first {@code count} elements of its array and no other, so that
   * with three before them the last would never be read.
   */
  private static boolean readsExactly(ClassModel type, int count) {
    List<Instruction> code = codeOfMain(type);
    BitSet read = new BitSet();
    for (int at = 0; at + 2 < code.size(); at++) {
      Instruction next = code.get(at + 1);
      Instruction after = code.get(at + 2);
      if (code.get(at).opcode() == Opcode.ASTORE_0) {
        return false;
      }
      if (code.get(at).opcode() != Opcode.ALOAD_0) {
        continue;
      }
      if (after.opcode() == Opcode.AALOAD && isAtMost(next, count - 1)) {
        read.set((Integer) ((ConstantInstruction) next).constantValue());
      } else if (!checksLength(next, after, count) && !dropsResultOfInit(next, after)) {
        return false;
      }
    }
    return count > 0 && read.cardinality() == count;
  }

  private static List<Instruction> codeOfMain(ClassModel type) {
    return type.methods().stream()
        .filter(method -> method.methodName().equalsString("main"))
        .filter(method -> method.methodType().equalsString("([Ljava/lang/String;)V"))
        .filter(method -> method.flags().has(AccessFlag.STATIC))
        .flatMap(method -> method.code().stream())
        .flatMap(body -> body.elementStream())
        .filter(Instruction.class::isInstance)
        .map(Instruction.class::cast)
        .toList();
  }

  private static boolean checksLength(Instruction first, Instruction second, int count) {
    return first.opcode() == Opcode.ARRAYLENGTH
        && (second instanceof BranchInstruction || isAtMost(second, count));
  }

  private static boolean dropsResultOfInit(Instruction first, Instruction second) {
    return first instanceof InvokeInstruction call
        && call.owner().name().equalsString("mpi/MPI")
        && call.name().equalsString("Init")
        && second.opcode() == Opcode.POP;
  }

  private static boolean isAtMost(Instruction instruction, int most) {
    return instruction instanceof ConstantInstruction constant
        && constant.constantValue() instanceof Integer value
        && value >= 0
        && value <= most;
  }
}
