package jmpi.internal.bench.peers;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import jmpi.internal.bench.launch.Figure;
import jmpi.internal.bench.launch.Invocation;

/** The C twin of micro, built for one native MPI. */
record Twin(NativeMpi mpi, Path program) {

  /** Builds in a folder for each library that can, and warns of the others. */
  static List<Twin> build(List<NativeMpi> libraries, Path folder, Consumer<String> warnings)
      throws IOException {
    Path source = folder.resolve("micro.c");
    try (InputStream in = Objects.requireNonNull(Twin.class.getResourceAsStream("micro.c"))) {
      Files.copy(in, source);
    }
    List<Twin> twins = new ArrayList<>();
    for (NativeMpi mpi : libraries) {
      Path program = folder.resolve("micro-" + twins.size());
      Invocation.Outcome outcome = mpi.compile(source, program);
      if (outcome.succeeded()) {
        twins.add(new Twin(mpi, program));
      } else {
        warnings.accept(mpi.name() + " is left out, as its mpicc failed: " + outcome.failure());
      }
    }
    return twins;
  }

  /** The program and its arguments. */
  List<String> command(double seconds, List<Figure> figures) {
    List<String> command = new ArrayList<>(List.of(program.toString(), Double.toString(seconds)));
    figures.forEach(figure -> command.add(figure.name()));
    return command;
  }
}
