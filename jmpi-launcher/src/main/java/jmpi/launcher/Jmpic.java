package jmpi.launcher;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import jmpi.internal.text.CommandException;
import jmpi.launcher.program.Compiler;
import jmpi.launcher.program.Facade;
import jmpi.launcher.spi.LaunchException;

/** The command {@code jmpic}: javac, with jmpi and the right facade on the class path. */
public final class Jmpic {
  private static final String USAGE =
      """
      Usage: jmpic [--api openmpi|mpj|mpijava] [javac's options] FILE...
      Compiles with jmpi, and the package mpi that the sources need, on the class path.""";

  private Jmpic() {}

  public static void main(String[] arguments) {
    try {
      System.exit(run(List.of(arguments)));
    } catch (CommandException e) {
      System.err.println("jmpic: " + e.getMessage());
      System.exit(e.status());
    }
  }

  private static int run(List<String> arguments) {
    Optional<Facade> api = Optional.empty();
    List<String> forJavac = new ArrayList<>();
    for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      if (word.equals("--help") || word.equals("-h")) {
        System.out.println(USAGE);
        return 0;
      } else if (word.equals("--api")) {
        api = Optional.of(Facade.named(rest.hasNext() ? rest.next() : ""));
      } else if (word.startsWith("--api=")) {
        api = Optional.of(Facade.named(word.substring("--api=".length())));
      } else {
        forJavac.add(word);
      }
    }
    if (forJavac.isEmpty()) {
      throw LaunchException.usage("no file to compile\n" + USAGE);
    }
    Compiler.Result result = Compiler.javac(forJavac, api);
    System.err.print(result.messages());
    return result.succeeded() ? 0 : 1;
  }
}
