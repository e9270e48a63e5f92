package jmpi.internal.datatype;

import jmpi.Datatype;
import org.jspecify.annotations.Nullable;

/** The members of a pair. In a message the index follows the value with no padding. */
public record ValueIndex(Primitive value, Primitive index) {
  /** The pair that a type is made of throughout, or null if it holds anything else. */
  public static @Nullable ValueIndex of(Datatype type) {
    return type instanceof DerivedType derived ? derived.pair : null;
  }
}
