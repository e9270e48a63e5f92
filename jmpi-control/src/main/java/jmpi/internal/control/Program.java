package jmpi.internal.control;

import java.net.ProtocolException;
import java.util.List;
import java.util.Map;

/**
 * What a rank runs, in terms that hold on any host.
 *
 * @param executable the command, or {@link #OWN_JAVA}
 * @param java whether the executable is a java command, which is given the next three
 * @param jvmOptions the user's and the program's own options
 * @param classPath the user's entries, which follow jmpi's
 * @param main the main class, or the words that name a module or source file
 * @param libraries jmpi's jars that it needs, relative to jmpi's folder
 * @param mpjArguments whether main expects MPJ Express's three leading arguments
 * @param sharesClasses whether its ranks may share one JVM and its classes
 * @param folder the working folder
 * @param folderRequired whether a host that lacks the folder fails, rather than use its home
 * @param files the input files and folders to copy to hosts that lack them, as absolute paths
 */
public record Program(
    String executable,
    boolean java,
    List<String> jvmOptions,
    List<String> classPath,
    List<String> main,
    List<String> arguments,
    List<String> libraries,
    boolean mpjArguments,
    boolean sharesClasses,
    Map<String, String> environment,
    String folder,
    boolean folderRequired,
    List<String> files) {

  /** Stands for the Java that runs the host's agent. */
  public static final String OWN_JAVA = "java";

  /** A rank's system property with the names, and a hash of the values, of the user's own. */
  public static final String PROPERTIES_DIGEST = "jmpi.internal.properties";

  /** A rank's system property with its arguments as typed, where its host has changed a path. */
  public static final String TYPED_ARGUMENTS = "jmpi.internal.arguments";

  /** A rank's system property with the job's working folder, where it runs in a stand-in. */
  public static final String LASTING_FOLDER = "jmpi.internal.folder";

  static Program read(FieldReader in) throws ProtocolException {
    return new Program(
        in.text(),
        in.flag(),
        in.texts(),
        in.texts(),
        in.texts(),
        in.texts(),
        in.texts(),
        in.flag(),
        in.flag(),
        in.pairs(),
        in.text(),
        in.flag(),
        in.texts());
  }

  void write(FieldWriter out) {
    out.text(executable).flag(java).texts(jvmOptions).texts(classPath).texts(main).texts(arguments);
    out.texts(libraries).flag(mpjArguments).flag(sharesClasses);
    out.pairs(environment).text(folder).flag(folderRequired).texts(files);
  }
}
