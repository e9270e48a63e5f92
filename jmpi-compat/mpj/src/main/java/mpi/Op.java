package mpi;

import java.lang.reflect.Array;
import jmpi.Data;
import org.jspecify.annotations.Nullable;

/** A reduction operator. */
public class Op {
  private final jmpi.@Nullable Op predefined;
  private final @Nullable User_function function;
  private final boolean commutes;

  Op(jmpi.Op predefined) {
    this.predefined = predefined;
    this.function = null;
    this.commutes = true;
  }

  /** A user's operator. Unless it commutes, it is applied in rank order. */
  public Op(User_function function, boolean commute) throws MPIException {
    this.predefined = null;
    this.function = function;
    this.commutes = commute;
  }

  /** Does nothing: the garbage collector frees operators. */
  public void free() throws MPIException {}

  /** Does nothing; mpiJava's name for freeing. */
  @Override
  @SuppressWarnings({"removal", "Finalize"})
  public void finalize() throws MPIException {}

  /** This operator for primitives of a type. */
  jmpi.Op on(Datatype type) {
    if (predefined != null) {
      return predefined;
    }
    jmpi.Op op = jmpi.Op.of((left, right) -> combine(left, right, type));
    return commutes ? op.commutative() : op;
  }

  /** Sets {@code right} to {@code left op right}. */
  void apply(Slice left, Slice right) {
    if (function == null) {
      throw new MPIException("MPI.OBJECT can be reduced only by an operator of your own");
    }
    function.Call(
        left.array(), left.offset(), right.array(), right.offset(), right.count(), right.type());
  }

  private void combine(Data left, Data right, Datatype type) {
    Slice in = scratch(type.base.arrayType, (int) right.count(), type);
    Slice inout = scratch(type.base.arrayType, in.count(), type);
    left.copyTo(in.data());
    right.copyTo(inout.data());
    apply(in, inout);
    inout.data().copyTo(right);
  }

  /** A new array in which {@code count} elements lie as their type says, gaps and all. */
  static Slice scratch(Class<?> arrayType, int count, Datatype type) {
    int last = Math.max(0, count - 1) * type.Extent();
    int low = Math.min(0, type.trueLower() + Math.min(0, last));
    int high = Math.max(type.trueUpper() + Math.max(0, last), count * type.Extent());
    return new Slice(
        Array.newInstance(arrayType.getComponentType(), high - low), -low, count, type);
  }
}
