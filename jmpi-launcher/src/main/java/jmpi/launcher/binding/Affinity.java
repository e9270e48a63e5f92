package jmpi.launcher.binding;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;

/** Linux's calls that tie a thread, and whatever it then starts, to CPUs and to memory. */
final class Affinity {
  static final int THIS_THREAD = 0;

  private static final long MPOL_BIND = 2;

  /** The C library has no function for set_mempolicy, so it is called by its number. */
  private static final Map<String, Long> SET_MEMPOLICY =
      Map.of("amd64", 238L, "aarch64", 237L, "riscv64", 237L, "ppc64le", 261L, "s390x", 270L);

  private static final MethodHandle SCHED_SETAFFINITY =
      function("sched_setaffinity", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG, ADDRESS));
  private static final MethodHandle SYSCALL =
      function(
          "syscall",
          FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, ADDRESS, JAVA_LONG),
          Linker.Option.firstVariadicArg(1));

  private Affinity() {}

  /** Whether the thread, which may belong to another process, is now tied to these CPUs. */
  static boolean setCpus(int thread, BitSet cpus) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment mask = mask(arena, cpus);
      return (int) SCHED_SETAFFINITY.invokeExact(thread, mask.byteSize(), mask) == 0;
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call sched_setaffinity", e);
    }
  }

  /**
   * Whether this thread now takes memory from these NUMA nodes only. Containers often forbid it.
   */
  static boolean setMemory(BitSet nodes) {
    Long call = SET_MEMPOLICY.get(System.getProperty("os.arch"));
    if (call == null) {
      return false;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment mask = mask(arena, nodes);
      return (long) SYSCALL.invokeExact((long) call, MPOL_BIND, mask, mask.byteSize() * 8) == 0;
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call set_mempolicy", e);
    }
  }

  /** Has a spare word, since set_mempolicy ignores the last bit that it is given. */
  private static MemorySegment mask(Arena arena, BitSet ids) {
    long[] words = ids.toLongArray();
    return arena.allocateFrom(JAVA_LONG, Arrays.copyOf(words, words.length + 1));
  }

  @SuppressWarnings("restricted")
  private static MethodHandle function(
      String name, FunctionDescriptor descriptor, Linker.Option... options) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), descriptor, options);
  }
}
