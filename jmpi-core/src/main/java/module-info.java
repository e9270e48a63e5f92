/** MPI for the JVM. Start at {@link jmpi.Mpi}. */
module jmpi {
  requires java.logging;
  requires jmpi.collectives;
  requires static jdk.management;
  requires static transitive org.jspecify;

  exports jmpi;
}
