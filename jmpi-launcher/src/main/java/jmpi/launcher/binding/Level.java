package jmpi.launcher.binding;

import java.util.Locale;
import java.util.Optional;

/** A kind of part of a host, to which ranks are mapped or bound. */
public enum Level {
  HWTHREAD,
  CORE,
  NUMA,
  SOCKET,
  NODE;

  static Optional<Level> named(String word) {
    return Optional.ofNullable(
        switch (word) {
          case "hwthread" -> HWTHREAD;
          case "core" -> CORE;
          case "numa" -> NUMA;
          case "socket", "package" -> SOCKET;
          case "node" -> NODE;
          default -> null;
        });
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
