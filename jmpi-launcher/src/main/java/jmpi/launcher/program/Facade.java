package jmpi.launcher.program;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jmpi.launcher.protocol.Installation;
import jmpi.launcher.spi.LaunchException;

/** The older APIs that are all called {@code mpi}. */
public enum Facade {
  OPENMPI("lib/compat/jmpi-compat-openmpi.jar"),
  MPJ("lib/compat/jmpi-compat-mpj.jar"),

  /** The calls of MPJ Express, without the three arguments that its launcher puts first. */
  MPIJAVA("lib/compat/jmpi-compat-mpj.jar");

  private final String jar;

  Facade(String jar) {
    this.jar = jar;
  }

  /** The facade that {@code --api} names. */
  public static Facade named(String name) {
    for (Facade facade : values()) {
      if (facade.name().equalsIgnoreCase(name)) {
        return facade;
      }
    }
    throw LaunchException.usage("--api takes openmpi, mpj or mpijava, not '" + name + "'");
  }

  Facade other() {
    return this == OPENMPI ? MPJ : OPENMPI;
  }

  /** The jars that a program with this facade, or none, needs; relative to jmpi's folder. */
  static List<String> libraries(Optional<Facade> facade) {
    List<String> jars = new ArrayList<>(Installation.CORE);
    facade.ifPresent(chosen -> jars.add(chosen.jar));
    return jars;
  }
}
