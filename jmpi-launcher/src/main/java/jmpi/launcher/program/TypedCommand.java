package jmpi.launcher.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import jmpi.internal.control.Program;

/**
 * What a rank's checkpoints must know of the user's command, and the rank cannot see for itself.
 */
public final class TypedCommand {
  /** How the properties of Java and of jmpi begin, which are no input of the program's. */
  private static final List<String> OF_PLATFORM =
      List.of(
          "java.",
          "javax.",
          "jdk.",
          "sun.",
          "com.sun.",
          "jmpi.",
          "file.encoding",
          "stdout.",
          "stderr.",
          "user.timezone",
          "user.language",
          "user.country");

  private TypedCommand() {}

  /** The JVM options that tell it. As a rule there are none. */
  public static List<String> options(Program typed, Program onHost) {
    List<String> options = new ArrayList<>();
    Map<String, String> properties = ownProperties(typed.jvmOptions());
    if (!properties.isEmpty()) {
      // A value may be a password, which belongs in no file or message.
      CRC32C values = new CRC32C();
      values.update(properties.toString().getBytes(UTF_8));
      String digest =
          String.join(",", properties.keySet()) + "#" + Long.toHexString(values.getValue());
      options.add("-D" + Program.PROPERTIES_DIGEST + "=" + digest);
    }
    if (typed.java() && !onHost.arguments().equals(typed.arguments())) {
      options.add("-D" + Program.TYPED_ARGUMENTS + "=" + String.join(" ", typed.arguments()));
    }
    if (!onHost.folder().equals(typed.folder())) {
      File folder = new File(new File(typed.folder()).isDirectory() ? typed.folder() : "");
      options.add("-D" + Program.LASTING_FOLDER + "=" + folder.getAbsolutePath());
    }
    return options;
  }

  private static Map<String, String> ownProperties(List<String> jvmOptions) {
    Map<String, String> properties = new TreeMap<>();
    for (String option : jvmOptions) {
      if (option.startsWith("-D")) {
        String[] nameAndValue = option.substring(2).split("=", 2);
        if (OF_PLATFORM.stream().noneMatch(nameAndValue[0]::startsWith)) {
          properties.put(nameAndValue[0], nameAndValue.length > 1 ? nameAndValue[1] : "");
        }
      }
    }
    return properties;
  }
}
