package jmpi.internal.datatype;

/** A receive buffer that is made once its message has been matched, and so has just its length. */
public final class UnsizedArray<A> {
  private final Class<A> type;
  private A array;

  public UnsizedArray(Class<A> type) {
    this.type = type;
    this.array = PrimitiveArrays.make(type, 0);
  }

  /** What a receive is given: a view of no elements, whose memory names this object. */
  public View placeholder() {
    return View.ofArray(this, 0, PrimitiveArrays.elementOf(type), 0, 0);
  }

  /** Makes the array, and gives a view of it. */
  public View allocate(int length) {
    array = PrimitiveArrays.make(type, length);
    return PrimitiveArrays.view(array);
  }

  /** The message, once the receive has ended. */
  public A array() {
    return array;
  }
}
