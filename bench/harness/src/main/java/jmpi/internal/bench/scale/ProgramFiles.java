package jmpi.internal.bench.scale;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/** Tells an edited or rebuilt program from the one that a study started with. */
final class ProgramFiles {
  private static final Pattern CODE = Pattern.compile("(?i).*\\.(java|jar|py|sh)");
  private static final Set<String> CLASS_PATH = Set.of("-cp", "-classpath", "--class-path");

  /** The miniapps' options that name a file to write. */
  private static final Pattern WRITES = Pattern.compile("-.*(out|json|checkpoint).*");

  private final Set<File> files = new LinkedHashSet<>();

  private ProgramFiles() {}

  /**
   * A checksum of the sources, classes, jars and executables that a command's words lead to; empty
   * if there are none. Other files do not count, since the command may be the one that writes them.
   */
  static String checksum(List<String> words) {
    ProgramFiles program = new ProgramFiles();
    for (int i = 0; i < words.size(); i++) {
      boolean isClassPath = i > 0 && CLASS_PATH.contains(words.get(i - 1));
      for (String name : words.get(i).split(File.pathSeparator, -1)) {
        program.add(new File(name), isClassPath);
      }
    }
    return program.sum();
  }

  /** The same for the input files among a miniapp's arguments. */
  static String checksumOfInputs(List<String> arguments) {
    ProgramFiles inputs = new ProgramFiles();
    List<String> words = arguments.stream().flatMap(it -> Stream.of(it.split("=", 2))).toList();
    for (int i = 1; i < words.size(); i++) {
      File file = new File(words.get(i));
      if (file.isFile() && file.canRead() && !WRITES.matcher(words.get(i - 1)).matches()) {
        inputs.files.add(file);
      }
    }
    return inputs.sum();
  }

  private void add(File file, boolean isClassPath) {
    if (isClassPath && file.getName().equals("*")) {
      files.addAll(listed(file.getAbsoluteFile().getParentFile(), ".jar"));
    } else if (isClassPath && file.isDirectory()) {
      addClasses(file, "");
    } else if (file.isFile() && file.canRead() && isProgram(file)) {
      addWithSources(file.getAbsoluteFile());
    }
  }

  /** A class that is in its package's folder holds its own name. Any other is not on this path. */
  private void addClasses(File folder, String path) {
    for (File file : listed(folder, ".class")) {
      if (file.isFile() && textOf(file).contains(path + file.getName().replace(".class", ""))) {
        files.add(file);
      }
    }
    for (File inner : listed(folder, "")) {
      if (inner.isDirectory()
          && inner.getName().matches("\\p{javaJavaIdentifierPart}+")
          && !Files.isSymbolicLink(inner.toPath())) {
        addClasses(inner, path + inner.getName() + "/");
      }
    }
  }

  /** A source file is compiled with those beside it whose classes it names. */
  private void addWithSources(File file) {
    if (files.add(file) && file.getName().endsWith(".java")) {
      Set<String> names = Set.copyOf(List.of(textOf(file).split("\\W+", -1)));
      listed(file.getParentFile(), ".java").stream()
          .filter(other -> other.isFile() && names.contains(other.getName().replace(".java", "")))
          .forEach(this::addWithSources);
    }
  }

  private static String textOf(File file) {
    try {
      return Files.readString(file.toPath(), ISO_8859_1);
    } catch (IOException e) {
      throw CommandException.cannot("read " + file, e);
    }
  }

  private static List<File> listed(File folder, String ending) {
    File[] found = folder.listFiles(file -> file.getName().endsWith(ending) && file.canRead());
    return found == null ? List.of() : Stream.of(found).sorted().toList();
  }

  private String sum() {
    Checksum sum = new CRC32C();
    for (File file : files) {
      try (InputStream in = new CheckedInputStream(Files.newInputStream(file.toPath()), sum)) {
        in.transferTo(OutputStream.nullOutputStream());
      } catch (IOException e) {
        throw CommandException.cannot("read " + file, e);
      }
    }
    // The prefix keeps a spreadsheet from taking it for a number.
    return files.isEmpty() ? "" : Text.format("crc32c:%08x", sum.getValue());
  }

  private static boolean isProgram(File file) {
    // Windows takes every file for executable.
    return CODE.matcher(file.getName()).matches()
        || (File.separatorChar == '/' && file.canExecute());
  }
}
