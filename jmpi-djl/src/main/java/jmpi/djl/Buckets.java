package jmpi.djl;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.Parameter;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.Op;

/**
 * A model's gradients and running statistics, moved for good into a few large arrays. The engine
 * writes them there and an all-reduce works on them there, so a step copies none of them.
 */
final class Buckets {
  /** The engine aligns its own tensors so, and its kernels are fastest on such. */
  private static final int ALIGNMENT = 64;

  private static final int LOG_ONLY_ERRORS = 2;

  private record Bucket(NDArray array, Data data) {}

  private record Member(Parameter parameter, long address) {}

  private final List<Parameter> parameters;
  private final List<Bucket> buckets = new ArrayList<>();
  private final List<Member> members = new ArrayList<>();

  /** Each gradient must exist. A tensor of over {@code bucketBytes} has a bucket to itself. */
  Buckets(List<Parameter> parameters, long bucketBytes) {
    this.parameters = parameters;
    List<Parameter> group = new ArrayList<>();
    long bytes = 0;
    for (Parameter parameter : parameters.stream().filter(Buckets::isAveraged).toList()) {
      if (!group.isEmpty() && bytes + paddedBytes(parameter) > bucketBytes) {
        fuse(group, bytes);
        group.clear();
        bytes = 0;
      }
      group.add(parameter);
      bytes += paddedBytes(parameter);
    }
    if (!group.isEmpty()) {
      fuse(group, bytes);
    }
  }

  private static boolean isAveraged(Parameter parameter) {
    return parameter.requiresGradient()
        || parameter.getType() == Parameter.Type.RUNNING_MEAN
        || parameter.getType() == Parameter.Type.RUNNING_VAR;
  }

  private static long paddedBytes(Parameter parameter) {
    return Math.ceilDiv(parameter.getArray().size() * Float.BYTES, ALIGNMENT) * ALIGNMENT;
  }

  /** The bucket belongs to the parameters' manager, so it lasts as long as they do. */
  private void fuse(List<Parameter> group, long bytes) {
    NDArray array = group.getFirst().getArray().getManager().zeros(new Shape(bytes / Float.BYTES));
    MemorySegment bucket = memoryOf(array);
    long offset = 0;
    for (Parameter parameter : group) {
      if (parameter.getArray().getDataType() != DataType.FLOAT32) {
        throw new IllegalArgumentException(parameter.getName() + " is not of type FLOAT32");
      }
      MemorySegment slot = bucket.asSlice(offset, parameter.getArray().size() * Float.BYTES);
      if (!parameter.requiresGradient()) {
        slot.copyFrom(memoryOf(parameter.getArray()));
      }
      withAveraged(
          parameter,
          tensor -> {
            move(tensor, slot);
            return tensor;
          });
      members.add(new Member(parameter, slot.address()));
      offset += paddedBytes(parameter);
    }
    buckets.add(new Bucket(array, Data.of(bucket, Datatype.FLOAT)));
  }

  /**
   * Given a direct buffer, a tensor takes that memory for its own. DJL does so through a call that
   * PyTorch has deprecated; its warning, which no user could act on, is kept off standard error.
   */
  @SuppressWarnings("restricted")
  private static synchronized void move(NDArray tensor, MemorySegment slot) {
    MemorySegment logLevel =
        SymbolLookup.loaderLookup()
            .find("FLAGS_caffe2_log_level")
            .map(symbol -> symbol.reinterpret(Integer.BYTES))
            .orElse(MemorySegment.ofArray(new int[1]));
    int usual = logLevel.get(JAVA_INT, 0);
    logLevel.set(JAVA_INT, 0, LOG_ONLY_ERRORS);
    try {
      tensor.set(slot.asByteBuffer().order(ByteOrder.nativeOrder()));
    } finally {
      logLevel.set(JAVA_INT, 0, usual);
    }
  }

  private static <T> T withAveraged(Parameter parameter, Function<NDArray, T> use) {
    if (!parameter.requiresGradient()) {
      return use.apply(parameter.getArray());
    }
    try (NDArray gradient = parameter.getArray().getGradient()) {
      return use.apply(gradient);
    }
  }

  /** A tensor's own memory, not a copy. */
  static MemorySegment memoryOf(NDArray tensor) {
    ByteBuffer bytes = tensor.toByteBuffer(true);
    if (tensor.getDevice().isGpu() || !bytes.isDirect()) {
      throw new IllegalArgumentException(
          tensor.getName() + " is not a dense, contiguous tensor in the CPU's memory");
    }
    return MemorySegment.ofBuffer(bytes);
  }

  /** Collective: replaces the contents by their sum over the ranks, each times its weight. */
  void sum(Communicator world, float weight) {
    requireInPlace();
    for (Bucket bucket : buckets) {
      if (weight != 1) {
        bucket.array().muli(weight);
      }
      world.allReduce(bucket.data(), Op.SUM);
    }
  }

  /** A gradient outside its bucket would go unaveraged, and the ranks' models would drift apart. */
  private void requireInPlace() {
    boolean inPlace = parameters.stream().filter(Buckets::isAveraged).count() == members.size();
    for (Member member : members) {
      inPlace &= withAveraged(member.parameter(), Buckets::memoryOf).address() == member.address();
    }
    if (!inPlace) {
      throw new IllegalStateException(
          "parameters have been loaded, frozen or thawed; make a new DataParallel after that");
    }
  }

  int count() {
    return buckets.size();
  }
}
