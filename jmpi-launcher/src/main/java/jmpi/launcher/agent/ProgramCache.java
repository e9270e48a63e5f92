package jmpi.launcher.agent;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import jmpi.launcher.protocol.HostMemory;
import jmpi.launcher.protocol.RandomWords;
import jmpi.launcher.protocol.StartupCache;
import org.jspecify.annotations.Nullable;

/**
 * One JVM's use of the ahead-of-time cache of its own program, which has its classes and method
 * profiles. A run that is long enough marks a recording as due, and the next run makes it. So a
 * program that runs only once between edits never pays for one.
 *
 * <p>An entry is named by all that it depends on, so a stale one is never found. Whatever goes
 * wrong with the files leaves the job as it would be without a cache.
 */
final class ProgramCache {
  /** A run must last twice as long as the one recorded, or as this, to be worth a recording. */
  private static final long SHORTEST_MILLIS = 250;

  /** A run of this length has been through all its hot code, and is never recorded again. */
  private static final long LONG_ENOUGH_MILLIS = 2000;

  private static final long ASSEMBLY_SECONDS = 60;
  private static final int SUFFIX_BYTES = 8;

  private final CacheFolder folder;
  private final List<String> javaCommand;
  private final List<String> classPath;
  private final Path entry;
  private final Path cache;

  /** These two hold the length in milliseconds of the run that asked, or that was recorded. */
  private final Path due;

  private final Path recorded;
  private final long startNanos = System.nanoTime();
  private @Nullable Path recording;
  private long askedMillis;
  private @Nullable Process assembler;
  private boolean cancelled;

  private ProgramCache(
      CacheFolder folder, String name, List<String> javaCommand, List<String> classPath) {
    this.folder = folder;
    this.javaCommand = javaCommand;
    this.classPath = classPath;
    entry = folder.path().resolve(name);
    cache = entry.resolve("program.aot");
    due = entry.resolve("due");
    recorded = entry.resolve("recorded");
  }

  /**
   * Empty if the program can have none.
   *
   * @param javaCommand java and its options
   * @param use tells apart the jobs that run different code from the same jars
   */
  static Optional<ProgramCache> of(
      List<String> javaCommand, List<String> classPath, String use, Map<String, String> variables) {
    try {
      Optional<CacheFolder> folder = CacheFolder.of(variables);
      if (folder.isEmpty() || "off".equalsIgnoreCase(variables.get("JMPI_PROGRAM_CACHE"))) {
        return Optional.empty();
      }
      // The memory decides whether pointers are compressed, and a cache suits only one kind.
      StringBuilder key = new StringBuilder(use).append(HostMemory.usableMebibytes() >> 10);
      for (String word : javaCommand) {
        key.append(word.startsWith("-D") ? "" : word);
      }
      describe(Path.of(System.getProperty("java.home"), "lib/modules"), key);
      for (String jar : classPath) {
        describe(Path.of(jar), key);
      }
      return Optional.of(
          new ProgramCache(folder.get(), hash(key), List.copyOf(javaCommand), classPath));
    } catch (IOException | UnsupportedOperationException e) {
      return Optional.empty();
    }
  }

  /** The time of the last change to the inode shows even a file that a build has backdated. */
  private static void describe(Path file, StringBuilder key) throws IOException {
    Map<String, Object> facts = Files.readAttributes(file, "unix:isRegularFile,size,ino,ctime");
    if (!Boolean.TRUE.equals(facts.get("isRegularFile"))) {
      throw new IOException("the JVM caches only the classes of jars");
    }
    FileTime changed = (FileTime) Objects.requireNonNull(facts.get("ctime"));
    key.append(file).append(facts.get("size")).append(' ').append(facts.get("ino"));
    key.append(' ').append(changed.to(TimeUnit.NANOSECONDS));
  }

  /** FNV-1a, since the JDK's digests take tens of milliseconds to load. */
  private static String hash(CharSequence key) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < key.length(); i++) {
      hash = (hash ^ key.charAt(i)) * 0x100000001b3L;
    }
    return Long.toHexString(hash);
  }

  /** The options by which the JVM records or uses the cache, or none. Call it once. */
  List<String> claim() {
    entry.toFile().setLastModified(System.currentTimeMillis());
    try {
      askedMillis = millisIn(due);
      // Of all the jobs and hosts that share the folder, just one removes the file.
      if (askedMillis > 0 && Files.deleteIfExists(due)) {
        recording = entry.resolve(RandomWords.next(SUFFIX_BYTES));
        // The JVM would end the job's output with a line about the file.
        return step("record", "-XX:-DisplayVMOutput");
      }
    } catch (IOException e) {
      // The folder is read-only, but may still have a cache.
    }
    return Files.exists(cache) ? StartupCache.using(cache) : List.of();
  }

  private List<String> step(String mode, String further) {
    List<String> options = new ArrayList<>(StartupCache.WITHOUT_MACHINE_CODE);
    options.addAll(List.of("-XX:AOTMode=" + mode, "-XX:AOTConfiguration=" + recording));
    options.addAll(List.of(StartupCache.QUIET, further));
    return options;
  }

  boolean records() {
    return recording != null;
  }

  /** Call it when the JVM has exited. After a recording it takes a second or two. */
  void finish(int status, Watchdog watchdog) throws InterruptedException {
    long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    try {
      if (recording != null) {
        finishRecording(recording, status, Math.min(millis, askedMillis), watchdog);
      } else if (status == 0 && deservesRecording(millis)) {
        folder.create(entry);
        Files.writeString(due, Long.toString(millis));
      } else {
        return;
      }
    } catch (IOException e) {
      // The folder is full or read-only, or another job has trimmed it.
    }
    folder.trim();
  }

  private boolean deservesRecording(long millis) throws IOException {
    long before = Math.max(SHORTEST_MILLIS, millisIn(recorded));
    return before < LONG_ENOUGH_MILLIS && millis >= 2 * before && !namesFurtherJars();
  }

  /** A change to those would not change the entry's name. */
  private boolean namesFurtherJars() throws IOException {
    for (String name : classPath) {
      try (JarFile jar = new JarFile(new File(name), false)) {
        Manifest manifest = jar.getManifest();
        if (manifest != null
            && manifest.getMainAttributes().containsKey(Attributes.Name.CLASS_PATH)) {
          return true;
        }
      }
    }
    return false;
  }

  private void finishRecording(Path file, int status, long millis, Watchdog watchdog)
      throws IOException, InterruptedException {
    Path made = Path.of(file + ".aot");
    try {
      if (status == 0 && assemble(made, watchdog)) {
        try (FileChannel written = FileChannel.open(made, WRITE)) {
          written.force(false);
        }
        Files.move(made, cache, ATOMIC_MOVE);
      }
    } finally {
      Files.deleteIfExists(file);
      Files.deleteIfExists(made);
    }
    // Even after a failure, which would only recur.
    if (!isCancelled()) {
      Files.writeString(recorded, Long.toString(millis));
    }
  }

  private boolean assemble(Path made, Watchdog watchdog) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(javaCommand));
    builder.command().addAll(step("create", "-XX:AOTCache=" + made));
    builder.command().addAll(List.of("-cp", String.join(File.pathSeparator, classPath)));
    builder.directory(entry.toFile()).redirectErrorStream(true).redirectOutput(Redirect.DISCARD);
    Process process;
    synchronized (this) {
      if (cancelled) {
        return false;
      }
      process = builder.start();
      assembler = process;
    }
    watchdog.watch(process);
    if (!process.waitFor(ASSEMBLY_SECONDS, TimeUnit.SECONDS)) {
      process.destroyForcibly();
    }
    int status = process.waitFor();
    watchdog.forget(process);
    return status == 0;
  }

  /** The job is being stopped, and is not to wait for the cache. */
  synchronized void cancel() {
    cancelled = true;
    if (assembler != null) {
      assembler.destroyForcibly();
    }
  }

  private synchronized boolean isCancelled() {
    return cancelled;
  }

  private static long millisIn(Path file) throws IOException {
    try {
      return Long.parseLong(Files.readString(file));
    } catch (NoSuchFileException | NumberFormatException e) {
      return 0;
    }
  }
}
