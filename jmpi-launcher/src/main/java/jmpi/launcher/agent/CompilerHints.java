package jmpi.launcher.agent;

import java.util.ArrayList;
import java.util.List;
import jmpi.launcher.protocol.Installation;

/**
 * The options for a rank's JIT. Those for single methods are in a file, since tools that find a
 * process by its command line read only the first 4 KiB.
 */
final class CompilerHints {
  /**
   * Methods of these packages wait longer for the compiler, unless the file says otherwise. By then
   * most are part of a method above, and need no code of their own.
   */
  static final List<String> PATIENT_PACKAGES =
      List.of(
          "jmpi.internal.collective",
          "jmpi.internal.datatype",
          "jmpi.internal.engine",
          "jmpi.internal.matching",
          "jmpi.internal.messaging",
          "jmpi.internal.transport.shm",
          "jmpi.internal.transport.threads");

  /** With more, the JIT would count their profiles too young to use in the methods above. */
  private static final String PATIENCE = "4.0";

  /**
   * Where JVMs take turns on the cores, a compiler's time comes out of the ranks'. So the optimiser
   * gets only what is 20 times hotter than usual, and a rank waits for its code instead of spending
   * its turns in the slow version. Left out if the user has set any such option.
   */
  private static final List<String> WHEN_TAKING_TURNS =
      List.of(
          "-XX:Tier4InvocationThreshold=100000",
          "-XX:Tier4MinInvocationThreshold=12000",
          "-XX:Tier4CompileThreshold=300000",
          "-XX:Tier4BackEdgeThreshold=800000",
          "-XX:-BackgroundCompilation");

  private CompilerHints() {}

  static List<String> options(JvmShare share, String usersOptions) {
    List<String> options = new ArrayList<>(List.of("-XX:CompileCommand=quiet"));
    options.add("-XX:CompileCommandFile=" + Installation.home().resolve(Installation.HINTS));
    if (!share.takesTurns()) {
      for (String name : PATIENT_PACKAGES) {
        options.add("-XX:CompileCommand=CompileThresholdScaling," + name + ".*::*," + PATIENCE);
      }
    } else if (!usersOptions.contains("-XX:Tier")
        && !usersOptions.contains("BackgroundCompilation")) {
      options.addAll(WHEN_TAKING_TURNS);
    }
    return options;
  }
}
