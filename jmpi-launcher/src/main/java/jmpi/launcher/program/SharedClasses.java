package jmpi.launcher.program;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jmpi.launcher.protocol.Installation;

/** Whether a program's ranks may share one JVM and its classes. */
final class SharedClasses {
  private static final String DECLARATION = "Ljmpi/NoStaticState;";

  private SharedClasses() {}

  static boolean suit(byte[] mainClass, List<String> usersOptions, Map<String, String> variables) {
    return declaresNoStaticState(mainClass) && onlySetProperties(usersOptions, variables);
  }

  private static boolean declaresNoStaticState(byte[] classFile) {
    try {
      return ClassFile.of()
          .parse(classFile)
          .findAttribute(Attributes.runtimeInvisibleAnnotations())
          .stream()
          .flatMap(attribute -> attribute.annotations().stream())
          .anyMatch(mark -> mark.className().equalsString(DECLARATION));
    } catch (IllegalArgumentException damaged) {
      return false; // The JVM reports it.
    }
  }

  /** Any other option of the user's, such as a heap size or an agent, is meant for each rank. */
  private static boolean onlySetProperties(
      List<String> usersOptions, Map<String, String> variables) {
    List<String> options = new ArrayList<>(usersOptions);
    for (String name : Installation.OPTION_VARIABLES) {
      options.addAll(Words.of(variables.getOrDefault(name, System.getenv(name))));
    }
    return options.stream().allMatch(option -> option.startsWith("-D"));
  }
}
