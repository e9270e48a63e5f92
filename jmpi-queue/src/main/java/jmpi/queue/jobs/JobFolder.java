package jmpi.queue.jobs;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.queue.store.DurableFile;

/** The files of one job. */
public record JobFolder(Path path) {
  public Path stdout() {
    return path.resolve("stdout");
  }

  public Path stderr() {
    return path.resolve("stderr");
  }

  /** The slots that jmpirun may use. */
  Path hostfile() {
    return path.resolve("hostfile");
  }

  /** Writes the hostfile. With {@code max_slots}, not even a spawn goes beyond these slots. */
  void allow(Map<String, Integer> slots, Function<String, HostEntry> logins) throws IOException {
    StringBuilder text = new StringBuilder();
    slots.forEach(
        (name, count) -> {
          HostEntry host = logins.apply(name);
          text.append(host.user() == null ? "" : host.user() + "@").append(name);
          text.append(" slots=").append(count).append(" max_slots=").append(count);
          text.append(host.port() == 0 ? "" : " port=" + host.port()).append('\n');
        });
    DurableFile.write(hostfile(), text.toString());
  }

  /** A link to the folder of jmpirun's socket, whose own path must be short. */
  Path control() {
    return path.resolve("control");
  }

  /** The time of submission keeps it apart from what an earlier queue left on other hosts. */
  Path checkpoints(long submitted) {
    return path.resolve("checkpoint-" + submitted);
  }

  /** Where the shell that waits for one of the job's runs writes jmpirun's exit status. */
  Path exitFile(int run) {
    return path.resolve("exit." + run);
  }

  OptionalInt exitStatus(int run) {
    try {
      return OptionalInt.of(Integer.parseInt(Files.readString(exitFile(run)).strip()));
    } catch (IOException | NumberFormatException notWritten) {
      return OptionalInt.empty();
    }
  }

  private Path launchFile() {
    return path.resolve("launch.json");
  }

  public void store(Launch launch) throws IOException {
    Files.createDirectories(path);
    DurableFile.write(launchFile(), new Gson().toJson(launch));
    DurableFile.forceFolderOf(path);
  }

  Launch launch() throws IOException {
    try {
      return new Gson().fromJson(Files.readString(launchFile()), Launch.class);
    } catch (JsonParseException e) {
      throw new IOException(launchFile() + " is damaged", e);
    }
  }

  /** Removes the variables, which may hold secrets, and the checkpoint of a job that succeeded. */
  public void tidy(long submitted, boolean succeeded) throws IOException {
    Files.deleteIfExists(launchFile());
    if (succeeded) {
      removeTree(checkpoints(submitted));
    }
  }

  static void removeTree(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(file);
        }
      }
    }
  }
}
