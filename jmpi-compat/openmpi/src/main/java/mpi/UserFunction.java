package mpi;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import jmpi.Data;

/** The body of a user's operator. Override the method for buffers or the one for arrays. */
public abstract class UserFunction {
  private static final Map<jmpi.Datatype, Class<?>> ELEMENT_CLASSES =
      Map.of(
          jmpi.Datatype.BYTE, byte.class,
          jmpi.Datatype.BOOLEAN, boolean.class,
          jmpi.Datatype.CHAR, char.class,
          jmpi.Datatype.SHORT, short.class,
          jmpi.Datatype.INT, int.class,
          jmpi.Datatype.LONG, long.class,
          jmpi.Datatype.FLOAT, float.class,
          jmpi.Datatype.DOUBLE, double.class);

  /** For subclasses. */
  public UserFunction() {}

  /** Sets each of {@code count} elements of the array {@code inOut} to {@code in op inOut}. */
  public void call(Object in, Object inOut, int count, Datatype datatype) throws MPIException {
    throw new MPIException(MPI.ERR_OP, getClass().getName() + " overrides neither call method");
  }

  /** The same for buffers, which hold the whole reduction. By default, calls the other method. */
  public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype)
      throws MPIException {
    Object result = toArray(inOut, datatype);
    call(toArray(in, datatype), result, count, datatype);
    Memory.whole(result).copyTo(Memory.whole(inOut));
  }

  private static Object toArray(ByteBuffer buffer, Datatype type) {
    Class<?> element = Objects.requireNonNull(ELEMENT_CLASSES.get(type.base));
    Object array = Array.newInstance(element, buffer.capacity() / (int) type.base.size());
    Data elements = Memory.whole(array);
    elements.unpack(Memory.whole(buffer), 0);
    return array;
  }
}
