package mpi;

/** {@link Intracomm}'s calls that start or join other jobs. None is supported, and each says so. */
@SuppressWarnings("DoNotCallSuggester") // Programs that have these calls must still compile.
abstract class DynamicProcesses extends Scans {
  DynamicProcesses() {}

  public static String openPort() throws MPIException {
    throw unsupported();
  }

  public static String openPort(Info info) throws MPIException {
    throw unsupported();
  }

  public static void closePort(String port) throws MPIException {
    throw unsupported();
  }

  public Intercomm accept(String port, int root) throws MPIException {
    throw unsupported();
  }

  public Intercomm accept(String port, Info info, int root) throws MPIException {
    throw unsupported();
  }

  public Intercomm connect(String port, int root) throws MPIException {
    throw unsupported();
  }

  public Intercomm connect(String port, Info info, int root) throws MPIException {
    throw unsupported();
  }

  public static void publishName(String service, String port) throws MPIException {
    throw unsupported();
  }

  public static void publishName(String service, Info info, String port) throws MPIException {
    throw unsupported();
  }

  public static void unpublishName(String service, String port) throws MPIException {
    throw unsupported();
  }

  public static void unpublishName(String service, Info info, String port) throws MPIException {
    throw unsupported();
  }

  public static String lookupName(String service) throws MPIException {
    throw unsupported();
  }

  public static String lookupName(String service, Info info) throws MPIException {
    throw unsupported();
  }

  public Intercomm spawn(
      String command, String[] argv, int maxprocs, Info info, int root, int[] errcodes)
      throws MPIException {
    throw unsupported();
  }

  public Intercomm spawnMultiple(
      String[] commands, String[][] argv, int[] maxprocs, Info[] info, int root, int[] errcodes)
      throws MPIException {
    throw unsupported();
  }

  private static MPIException unsupported() {
    return new MPIException(
        MPI.ERR_UNSUPPORTED_OPERATION,
        "jmpi cannot spawn ranks or connect jobs: start all ranks with one jmpirun, and join groups with createIntercomm");
  }
}
