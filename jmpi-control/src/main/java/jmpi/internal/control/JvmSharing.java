package jmpi.internal.control;

import java.net.ProtocolException;

/** Which programs have their ranks on a host run as threads of one JVM. */
public enum JvmSharing {
  NONE,
  /** Those that have declared that they have no static state. */
  DECLARED,
  ALL;

  static JvmSharing read(FieldReader in) throws ProtocolException {
    String name = in.text();
    for (JvmSharing sharing : values()) {
      if (sharing.name().equals(name)) {
        return sharing;
      }
    }
    throw new ProtocolException("an unknown way to share JVMs");
  }

  public boolean includes(Program program) {
    return this == ALL || (this == DECLARED && program.sharesClasses());
  }
}
