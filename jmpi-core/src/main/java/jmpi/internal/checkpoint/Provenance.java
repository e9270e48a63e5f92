package jmpi.internal.checkpoint;

import java.io.IOException;
import jmpi.internal.control.Program;
import org.jspecify.annotations.Nullable;

/**
 * Which run a checkpoint is of.
 *
 * @param program its main class, jar or source file
 * @param input its arguments and properties, or what the program names in their place
 */
public record Provenance(String program, String input) {
  /** That of this JVM, whose launcher leaves the main class and the arguments in a property. */
  public static Provenance ofThisProgram(@Nullable String ownInput) {
    String command = System.getProperty("sun.java.command", "");
    String[] parts = command.replaceFirst("^\\S*\\.SourceLauncher ", "").split(" ", 2);
    String arguments =
        System.getProperty(Program.TYPED_ARGUMENTS, parts.length > 1 ? parts[1] : "");
    String properties = System.getProperty(Program.PROPERTIES_DIGEST);
    String input = properties == null ? arguments : (arguments + " -D" + properties).strip();
    return new Provenance(parts[0], ownInput != null ? ownInput : input);
  }

  public void write(FrameWriter file) throws IOException {
    file.writeText(program);
    file.writeText(input);
  }

  /** Refuses another run's checkpoint unless the user has asked for it. Version 1 does not tell. */
  public void check(FrameReader file, boolean asked) throws IOException {
    if (file.version() == 1) {
      return;
    }
    Provenance stored = new Provenance(file.readText(), file.readText());
    if (!asked && !stored.equals(this)) {
      throw new IOException(
          "it was saved by \"%s\", not \"%s\", and only jmpirun --resume goes on from it"
              .formatted(stored, this));
    }
  }

  @Override
  public String toString() {
    return (program + " " + input).strip();
  }
}
