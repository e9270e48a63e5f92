package jmpi.internal.datatype;

import java.util.Locale;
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
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
