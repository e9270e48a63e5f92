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
   * Beside ranks that spin the JIT has no core of its own, so they wait for what it compiles. For a
   * message's path that takes as long as interpreting it a few thousand times, and not the 200
   * after which the JIT would begin.
   */
  static final List<String> PATIENT_PACKAGES =
      List.of(
          "jmpi.internal.collective",
          "jmpi.internal.comm",
          "jmpi.internal.kernel",
          "jmpi.internal.messaging",
          "jmpi.internal.transport.shm");

  private static final String PATIENCE = "10.0";

  /**
   * Where JVMs take turns on the cores, a compiler's time comes out of the ranks'. So the optimiser
   * gets only what is 20 times hotter than usual, and a rank waits for its code instead of spending
   * its turns in the slow version. Left out if the user has set any such option.
   */
  private static final List<String> WHEN_TAKING_TURNS =
      List.of(
          // A start calls many small methods some hundreds of times, and then never again.
          "-XX:Tier3InvocationThreshold=2000",
          "-XX:Tier3MinInvocationThreshold=1000",
          "-XX:Tier3CompileThreshold=15000",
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
