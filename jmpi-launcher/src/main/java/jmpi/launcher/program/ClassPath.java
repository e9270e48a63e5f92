package jmpi.launcher.program;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import jmpi.launcher.protocol.Daemons;

/** Reads classes from a class path, as a JVM would find them, without loading them. */
final class ClassPath implements AutoCloseable {
  private static final String CLASS = ".class";

  /** Each entry, with its jar if it is one. */
  private final Map<Path, Optional<JarFile>> entries = new LinkedHashMap<>();

  ClassPath(List<Path> paths) {
    paths.forEach(this::add);
  }

  /** Splits a class path, and expands {@code folder/*} as java does. */
  static List<Path> split(String text, WorkingFolder folder) {
    List<Path> paths = new ArrayList<>();
    for (String entry : text.split(File.pathSeparator, -1)) {
      if (entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*")) {
        paths.addAll(jarsIn(folder.resolve(entry.substring(0, entry.length() - 1))));
      } else {
        paths.add(folder.resolve(entry));
      }
    }
    return paths;
  }

  static List<Path> jarsIn(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> isJar(file.toString())).sorted().toList();
    } catch (IOException e) {
      return List.of(); // A JVM passes over entries that are missing, too.
    }
  }

  static boolean isJar(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".jar");
  }

  private void add(Path path) {
    if (entries.containsKey(path)) {
      return;
    }
    if (Files.isDirectory(path)) {
      entries.put(path, Optional.empty());
      return;
    }
    try {
      JarFile jar = new JarFile(path.toFile(), false);
      entries.put(path, Optional.of(jar));
      Manifest manifest = jar.getManifest();
      Attributes main = manifest == null ? new Attributes() : manifest.getMainAttributes();
      for (String listed : Words.of(main.getValue(Attributes.Name.CLASS_PATH))) {
        add(Path.of(path.toUri().resolve(URI.create(listed))));
      }
    } catch (IOException | IllegalArgumentException ignored) {
      // A JVM passes over entries that it cannot read, too.
    }
  }

  /** The class file of a class named like {@code a/b/C}. */
  Optional<byte[]> read(String className) {
    for (Map.Entry<Path, Optional<JarFile>> entry : entries.entrySet()) {
      try {
        JarFile jar = entry.getValue().orElse(null);
        JarEntry inJar = jar == null ? null : jar.getJarEntry(className + CLASS);
        if (jar != null && inJar != null) {
          try (InputStream in = jar.getInputStream(inJar)) {
            return Optional.of(in.readAllBytes());
          }
        }
        Path file = entry.getKey().resolve(className + CLASS);
        if (jar == null && Files.isRegularFile(file)) {
          return Optional.of(Files.readAllBytes(file));
        }
      } catch (IOException | IllegalArgumentException ignored) {
        // Not to be had from this entry.
      }
    }
    return Optional.empty();
  }

  /** The classes in the jar that holds this class, or in its package's folder. */
  List<String> neighbours(String className) {
    for (Map.Entry<Path, Optional<JarFile>> entry : entries.entrySet()) {
      JarFile jar = entry.getValue().orElse(null);
      if (jar != null && jar.getEntry(className + CLASS) != null) {
        return classesAmong(jar.stream().map(JarEntry::getName));
      }
      if (jar == null && Files.isRegularFile(entry.getKey().resolve(className + CLASS))) {
        String inPackage = className.substring(0, className.lastIndexOf('/') + 1);
        String[] names = entry.getKey().resolve(inPackage).toFile().list();
        return names == null ? List.of() : classesAmong(Stream.of(names).map(inPackage::concat));
      }
    }
    return List.of();
  }

  private static List<String> classesAmong(Stream<String> files) {
    return files
        .filter(name -> name.endsWith(CLASS))
        .map(name -> name.substring(0, name.length() - CLASS.length()))
        .toList();
  }

  @Override
  public void close() {
    entries.values().forEach(jar -> jar.ifPresent(Daemons::close));
  }
}
