package jmpi.internal.datatype;

import java.util.Locale;
import java.util.Optional;
import jmpi.Datatype;

/** Java's primitive types. */
public enum Primitive implements Datatype {
  BYTE(1),
  BOOLEAN(1),
  CHAR(2),
  SHORT(2),
  INT(4),
  LONG(8),
  FLOAT(4),
  DOUBLE(8);

  /** Stands for this type in a set of primitives. */
  @SuppressWarnings("EnumOrdinal")
  final int bit = 1 << ordinal();

  /** See {@link TypeCode}. */
  @SuppressWarnings("EnumOrdinal")
  final int typeCode = ordinal();

  private final int bytes;

  Primitive(int bytes) {
    this.bytes = bytes;
  }

  @Override
  public long size() {
    return bytes;
  }

  @Override
  public long extent() {
    return bytes;
  }

  @Override
  public long lowerBound() {
    return 0;
  }

  @Override
  public long trueLowerBound() {
    return 0;
  }

  @Override
  public long trueExtent() {
    return bytes;
  }

  @Override
  public Optional<Datatype> primitive() {
    return Optional.of(this);
  }

  @Override
  public long primitivesIn(long packedBytes) {
    return packedBytes % bytes == 0 ? packedBytes / bytes : -1;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
