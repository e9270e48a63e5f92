package jmpi.launcher.program;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import jmpi.launcher.protocol.Installation;
import jmpi.launcher.spi.LaunchException;

/** The two older APIs that are both called {@code mpi}. */
public enum Facade {
  OPENMPI,
  MPJ;

  /** The facade that {@code --api} names. */
  public static Facade named(String name) {
    for (Facade facade : values()) {
      if (facade.name().equalsIgnoreCase(name)) {
        return facade;
      }
    }
    throw LaunchException.usage("--api takes openmpi or mpj, not '" + name + "'");
  }

  Facade other() {
    return this == MPJ ? OPENMPI : MPJ;
  }

  /** The jars that a program with this facade, or none, needs; relative to jmpi's folder. */
  static List<String> libraries(Optional<Facade> facade) {
    List<String> jars = new ArrayList<>(Installation.CORE);
    facade.ifPresent(
        f -> jars.add("lib/compat/jmpi-compat-" + f.name().toLowerCase(Locale.ROOT) + ".jar"));
    return jars;
  }
}
