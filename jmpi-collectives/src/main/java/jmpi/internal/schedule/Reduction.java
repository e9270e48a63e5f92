package jmpi.internal.schedule;

/**
 * What an algorithm must know of an operator and its datatype.
 *
 * @param grain the bytes at whose multiples a vector may be cut
 * @param commutative whether ranks may be combined in any order
 * @param fusable whether a message can be combined in the pieces in which it arrives
 */
public record Reduction(long grain, boolean commutative, boolean fusable) {
  /** The grain of an operator that must see the whole vector at once. */
  public static final long WHOLE = Long.MAX_VALUE;

  /** A predefined operator on elements of a primitive type. */
  public static Reduction ofElements(long elementBytes) {
    return new Reduction(elementBytes, true, true);
  }

  public boolean isDivisible() {
    return grain != WHOLE;
  }
}
