package jmpi.launcher.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jmpi.internal.control.Program;
import jmpi.launcher.protocol.SearchPath;
import jmpi.launcher.spi.LaunchException;

/** The words of a PROGRAM that is not java, though it may run java. */
final class OtherCommand {
  private static final Set<String> CLASS_PATH = Set.of("-cp", "-classpath", "--class-path");
  private static final String JOINED_CLASS_PATH = "--class-path=";
  private static final int FIRST_LINE_BYTES = 256;

  private OtherCommand() {}

  static List<String> words(Program program, File folder, String libraries) {
    List<String> words = new ArrayList<>(List.of(executable(program, folder)));
    words.addAll(withLibraries(program.arguments(), libraries));
    return words;
  }

  /** ProcessBuilder would search only the agent's own PATH, and not one from -x. */
  private static String executable(Program program, File folder) {
    String name = program.executable();
    File file = new File(name);
    if (file.getParent() == null) {
      String path = program.environment().get("PATH");
      return SearchPath.find(name, path, folder).map(File::getPath).orElse(name);
    }
    if (file.isAbsolute() && file.isFile()) {
      checkScript(file);
    }
    return name;
  }

  private static void checkScript(File file) {
    if (!file.canExecute()) {
      throw LaunchException.usage(file + " is not executable; allow that with chmod +x");
    }
    String start = startOf(file);
    int end = start.indexOf('\n');
    if (start.startsWith("#!") && end > 0 && start.charAt(end - 1) == '\r') {
      throw LaunchException.usage(
          file + " has a first line that ends in CRLF; save the script with Unix line ends");
    }
  }

  private static String startOf(File file) {
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readNBytes(FIRST_LINE_BYTES), ISO_8859_1);
    } catch (IOException e) {
      return ""; // A binary can be run without being read.
    }
  }

  /** In {@code env A=1 java -cp PATH Main}, java's own class path would hide CLASSPATH. */
  static List<String> withLibraries(List<String> arguments, String libraries) {
    List<String> words = new ArrayList<>(arguments);
    String front = libraries + File.pathSeparator;
    boolean amongOptions = false;
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (!amongOptions) {
        amongOptions = new File(word).getName().equals("java");
      } else if (CLASS_PATH.contains(words.get(i - 1))) {
        words.set(i, front + word);
      } else if (word.startsWith(JOINED_CLASS_PATH)) {
        words.set(i, JOINED_CLASS_PATH + front + word.substring(JOINED_CLASS_PATH.length()));
      } else if (isMain(word, words.get(i - 1))) {
        break;
      }
    }
    return words;
  }

  /** Of java's options, only -p and the long ones about modules take the next word. */
  private static boolean isMain(String word, String before) {
    return !word.startsWith("-")
        && !word.startsWith("@")
        && !before.matches("-p|--(add|limit|patch|upgrade|module-|enable-native|source)[^=]*");
  }
}
