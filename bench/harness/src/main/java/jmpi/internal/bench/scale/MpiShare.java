package jmpi.internal.bench.scale;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.internal.bench.launch.Jmpirun;

/** Learns each run's share of time in MPI from the profile that jmpirun leaves in a folder. */
record MpiShare(Path folder) {
  /** The same jmpirun, but profiling. */
  Jmpirun profiling(Jmpirun jmpirun) {
    return jmpirun.with(List.of("--profile", folder.toString()));
  }

  /** The last run's share in percent, once; not a number if it left none. */
  double take() {
    Path file = folder.resolve("profile.json");
    try {
      JsonElement percent;
      try (Reader text = Files.newBufferedReader(file)) {
        percent = JsonParser.parseReader(text).getAsJsonObject().get("mpi_percent");
      }
      Files.delete(file);
      return percent == null ? Double.NaN : percent.getAsDouble();
    } catch (IOException | JsonParseException | IllegalStateException e) {
      return Double.NaN;
    }
  }
}
