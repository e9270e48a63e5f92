package jmpi.launcher.job;

/**
 * How ranks' output is marked, and where it goes. The texts are patterns for {@link RankLabels}.
 *
 * @param prefix what each line begins with
 * @param outFile the file of a rank's standard output, or empty for none
 * @param errFile the same for standard error
 * @param copy whether what goes to a file is printed too
 * @param merge whether standard error counts as standard output
 */
public record OutputRules(
    String prefix, String outFile, String errFile, boolean copy, boolean merge) {
  /** Output as it comes, to jmpirun's own streams. */
  public static final OutputRules PLAIN = new OutputRules("", "", "", false, false);

  String file(boolean error) {
    return error ? errFile : outFile;
  }
}
