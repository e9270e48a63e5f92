package mpi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jmpi.Intercommunicator;
import jmpi.Launch;
import jmpi.MpiException;
import jmpi.Port;
import org.jspecify.annotations.Nullable;

/** {@link Intracomm}'s calls that start ranks or join other jobs. */
abstract class DynamicProcesses extends Scans {
  private static final List<String> SPAWN_HINTS = List.of("host", "wdir");

  DynamicProcesses() {}

  /** Opens a port, and returns its name. Anyone who has the name can connect. */
  public static String openPort() throws MPIException {
    Library library = Library.running();
    Port port = as(MPI.ERR_PORT, library.mpi::openPort);
    library.ports.put(port.name(), port);
    return port.name();
  }

  public static String openPort(Info info) throws MPIException {
    return openPort();
  }

  public static void closePort(String port) throws MPIException {
    Port open = Library.running().ports.remove(port);
    if (open == null) {
      throw new MPIException(MPI.ERR_PORT, "this rank has no open port of that name");
    }
    open.close();
  }

  /** Collective: waits for a group to connect to a port that the root has opened. */
  public Intercomm accept(String port, int root) throws MPIException {
    return join(
        MPI.ERR_PORT,
        () -> intra().accept(port == null ? null : Library.running().ports.get(port), root));
  }

  public Intercomm accept(String port, Info info, int root) throws MPIException {
    return accept(port, root);
  }

  /** Collective: waits until a group accepts at the port that the root names. */
  public Intercomm connect(String port, int root) throws MPIException {
    return join(MPI.ERR_PORT, () -> intra().connect(port, root));
  }

  public Intercomm connect(String port, Info info, int root) throws MPIException {
    return connect(port, root);
  }

  public static void publishName(String service, String port) throws MPIException {
    var _ =
        as(
            MPI.ERR_SERVICE,
            () -> {
              Library.running().mpi.publish(service, port);
              return service;
            });
  }

  public static void publishName(String service, Info info, String port) throws MPIException {
    publishName(service, port);
  }

  public static void unpublishName(String service, String port) throws MPIException {
    if (!as(MPI.ERR_SERVICE, () -> Library.running().mpi.unpublish(service))) {
      throw new MPIException(MPI.ERR_SERVICE, "the name " + service + " is not published");
    }
  }

  public static void unpublishName(String service, Info info, String port) throws MPIException {
    unpublishName(service, port);
  }

  public static String lookupName(String service) throws MPIException {
    return as(MPI.ERR_NAME, () -> Library.running().mpi.lookUp(service))
        .orElseThrow(
            () -> new MPIException(MPI.ERR_NAME, "the name " + service + " is not published"));
  }

  public static String lookupName(String service, Info info) throws MPIException {
    return lookupName(service);
  }

  /** Collective: starts all of the ranks or none. The keys {@code host} and {@code wdir} count. */
  public Intercomm spawn(
      String command, String[] argv, int maxprocs, Info info, int root, int[] errcodes)
      throws MPIException {
    return spawnMultiple(
        new String[] {command},
        new String[][] {argv},
        new int[] {maxprocs},
        new Info[] {info},
        root,
        errcodes);
  }

  /** Collective: starts one world of several commands. */
  public Intercomm spawnMultiple(
      String[] commands, String[][] argv, int[] maxprocs, Info[] info, int root, int[] errcodes)
      throws MPIException {
    report(errcodes, MPI.ERR_SPAWN);
    Intercomm children =
        join(
            MPI.ERR_SPAWN,
            () ->
                intra()
                    .spawn(
                        rank() == root ? launches(commands, argv, maxprocs, info) : List.of(),
                        root));
    report(errcodes, MPI.SUCCESS);
    return children;
  }

  /** A command that is missing becomes an empty one, which fails the call on every rank. */
  private static List<Launch> launches(
      String[] commands, String @Nullable [][] argv, int[] maxprocs, Info @Nullable [] info)
      throws MPIException {
    List<Launch> launches = new ArrayList<>();
    for (int i = 0; i < commands.length; i++) {
      List<String> words = new ArrayList<>();
      if (commands[i] != null) {
        words.add(commands[i]);
        if (argv != null && i < argv.length && argv[i] != null) {
          words.addAll(Arrays.asList(argv[i]));
        }
      }
      Info given = info != null && i < info.length ? info[i] : null;
      Map<String, String> hints = new HashMap<>(Info.copyOf(given).entries());
      hints.keySet().retainAll(SPAWN_HINTS);
      launches.add(new Launch(i < maxprocs.length ? maxprocs[i] : 0, words, hints));
    }
    return launches;
  }

  private static void report(int @Nullable [] errcodes, int code) {
    if (errcodes != null) {
      Arrays.fill(errcodes, code);
    }
  }

  private Intercomm join(int errorClass, Call<Intercommunicator> call) throws MPIException {
    return child(new Intercomm(), () -> Optional.of(as(errorClass, call)));
  }

  /** MPI has a class of error for each of these calls, where the library says what went wrong. */
  private static <T> T as(int errorClass, Call<T> call) throws MPIException {
    try {
      return call.get();
    } catch (MpiException e) {
      throw switch (e.kind()) {
        case RANK, CLOSED -> new MPIException(e, MPI.ERR_COMM);
        default -> new MPIException(errorClass, String.valueOf(e.getMessage()));
      };
    }
  }
}
