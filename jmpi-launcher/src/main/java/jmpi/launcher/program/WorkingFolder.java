package jmpi.launcher.program;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The folder in which ranks run.
 *
 * @param chosen whether the user named it
 */
public record WorkingFolder(Path path, boolean chosen) {
  /** The folder that {@code -wdir} names, or without it the current one. */
  public static WorkingFolder of(@Nullable String wdir) {
    return new WorkingFolder(
        Path.of(wdir == null ? "" : wdir).toAbsolutePath().normalize(), wdir != null);
  }

  /** Finds a file in this folder as a rank would, or else where the user typed its name. */
  Path resolve(String name) {
    Path inFolder = path.resolve(name);
    Path typed = Path.of(name).toAbsolutePath();
    return (Files.exists(inFolder) || !Files.exists(typed) ? inFolder : typed).normalize();
  }
}
