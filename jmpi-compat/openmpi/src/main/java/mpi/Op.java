package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jmpi.Data;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import org.jspecify.annotations.Nullable;

/** A reduction operator. */
public final class Op implements Freeable {
  private final jmpi.@Nullable Op predefined;
  private @Nullable UserFunction function;
  private final boolean commutes;

  Op(jmpi.Op predefined) {
    this.predefined = predefined;
    this.commutes = true;
  }

  /** A user's operator. Unless it commutes, it is applied in rank order. */
  public Op(UserFunction function, boolean commute) {
    this.predefined = null;
    this.function = function;
    this.commutes = commute;
  }

  public boolean isCommutative() {
    return commutes;
  }

  @Override
  public void free() throws MPIException {
    if (predefined != null) {
      throw new MPIException(MPI.ERR_OP, "a predefined operator cannot be freed");
    }
    function = null;
  }

  public boolean isNull() {
    return predefined == null && function == null;
  }

  /** This operator for elements of a type. */
  jmpi.Op on(Datatype type) {
    jmpi.Op known = predefined;
    return known != null && !type.complex ? known : adapt(type);
  }

  private jmpi.Op adapt(Datatype type) {
    if (predefined != null) {
      return predefined.equals(jmpi.Op.PRODUCT) ? ComplexProduct.of(type.base) : predefined;
    }
    UserFunction body = function;
    if (body == null) {
      throw new MpiException(Kind.OPERATOR, "the operator was freed");
    }
    jmpi.Op op = jmpi.Op.of((left, right) -> call(body, left, right, type));
    return commutes ? op.commutative() : op;
  }

  private static void call(UserFunction body, Data left, Data right, Datatype type) {
    ByteBuffer in = layOut(left);
    ByteBuffer inOut = layOut(right);
    int count = (int) right.count();
    try {
      body.call(in, inOut, count, type);
    } catch (MPIException e) {
      throw new MpiException(Kind.OPERATOR, "the program's operator failed: " + e.getMessage(), e);
    }
    Memory.view(inOut, count, right.type()).copyTo(right);
  }

  /** A new buffer in which the elements lie as their type says, gaps and all. */
  private static ByteBuffer layOut(Data elements) {
    jmpi.Datatype type = elements.type();
    long lastEnd = Math.max(type.extent(), type.trueLowerBound() + type.trueExtent());
    long bytes = Math.max(0, (elements.count() - 1) * type.extent() + lastEnd);
    ByteBuffer buffer = ByteBuffer.allocate(Math.toIntExact(bytes)).order(ByteOrder.nativeOrder());
    elements.copyTo(Data.of(buffer).as(type, elements.count()));
    return buffer;
  }
}
