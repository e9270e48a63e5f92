package mpjbuf;

import java.util.ArrayList;
import java.util.List;
import mpi.Datatype;
import mpi.MPI;

/** What a section of a buffer holds. A dynamic type is stored like its plain one. */
public final class Type {
  private static final List<Type> BY_CODE = new ArrayList<>();

  public static final Type BYTE = new Type(byte.class);
  public static final Type CHAR = new Type(char.class);
  public static final Type SHORT = new Type(short.class);
  public static final Type BOOLEAN = new Type(boolean.class);
  public static final Type INT = new Type(int.class);
  public static final Type LONG = new Type(long.class);
  public static final Type FLOAT = new Type(float.class);
  public static final Type DOUBLE = new Type(double.class);
  public static final Type OBJECT = new Type(Object.class);
  public static final Type BYTE_DYNAMIC = new Type(byte.class);
  public static final Type CHAR_DYNAMIC = new Type(char.class);
  public static final Type SHORT_DYNAMIC = new Type(short.class);
  public static final Type BOOLEAN_DYNAMIC = new Type(boolean.class);
  public static final Type INT_DYNAMIC = new Type(int.class);
  public static final Type LONG_DYNAMIC = new Type(long.class);
  public static final Type FLOAT_DYNAMIC = new Type(float.class);
  public static final Type DOUBLE_DYNAMIC = new Type(double.class);
  public static final Type UNDEFINED = new Type(void.class);

  final Class<?> element;
  private final int code = BY_CODE.size();

  private Type(Class<?> element) {
    this.element = element;
    BY_CODE.add(this);
  }

  /** The number that stands for this type in a section's header. */
  public int getCode() {
    return code;
  }

  /** The type with a code, or {@link #UNDEFINED}. */
  public static Type getType(int code) {
    return code >= 0 && code < BY_CODE.size() ? BY_CODE.get(code) : UNDEFINED;
  }

  Datatype datatype() {
    return switch (element.getName()) {
      case "byte" -> MPI.BYTE;
      case "char" -> MPI.CHAR;
      case "short" -> MPI.SHORT;
      case "boolean" -> MPI.BOOLEAN;
      case "int" -> MPI.INT;
      case "long" -> MPI.LONG;
      case "float" -> MPI.FLOAT;
      case "double" -> MPI.DOUBLE;
      default -> MPI.OBJECT;
    };
  }
}
