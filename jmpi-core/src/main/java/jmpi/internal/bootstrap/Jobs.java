package jmpi.internal.bootstrap;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import jmpi.MpiException;
import jmpi.internal.control.AgentTicket;
import org.jspecify.annotations.Nullable;

/** Finds the job that started the calling rank. */
public final class Jobs {
  /** Where srun, Open MPI, MPICH and MVAPICH say how many tasks they have started. */
  private static final List<String> FOREIGN_SIZES =
      List.of("OMPI_COMM_WORLD_SIZE", "MV2_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS");

  private Jobs() {}

  /**
   * Joins the job of the jmpirun that started this rank, if one did. A rank may do so once.
   *
   * @throws MpiException if another launcher started several tasks, which would each be alone
   */
  public static Optional<Job> current() {
    // A wrapper that passes on only some variables may know the rank's alone.
    String peer = System.getenv(AgentTicket.PEER_VARIABLE);
    String rank = peer != null ? peer : System.getenv("JMPI_RANK");
    if (rank == null || System.getenv(AgentTicket.VARIABLE) == null) {
      refuseForeignLaunch(System.getenv());
      return Optional.empty();
    }
    boolean threads = System.getProperty(ThreadRanks.PROPERTY) != null;
    LaunchedJob job;
    try {
      job =
          threads
              ? ThreadRank.current().job()
              : LaunchedJob.connect(Integer.parseInt(rank), new ConcurrentHashMap<>());
    } catch (MpiException rankIsTaken) {
      if (!threads && wasStartedByARanksJvm()) {
        return Optional.empty();
      }
      throw rankIsTaken;
    }
    job.join();
    if (!threads) {
      AbortOnThrow.install(job);
    }
    return Optional.of(job);
  }

  /**
   * Whether a JVM stands between this process and the agent. A script's second JVM must not run
   * alone, unnoticed, but a rank's child only inherits the job's variables by accident.
   */
  private static boolean wasStartedByARanksJvm() {
    String agent = System.getenv(AgentTicket.PID_VARIABLE);
    boolean belowJvm = false;
    Optional<ProcessHandle> above = ProcessHandle.current().parent();
    for (; above.isPresent(); above = above.get().parent()) {
      if (Long.toString(above.get().pid()).equals(agent)) {
        return belowJvm;
      }
      belowJvm |= above.get().info().command().orElse("").matches(".*\\bjavaw?(\\.exe)?");
    }
    return false;
  }

  /** A setting as this process's system properties or variables give it. */
  public static @Nullable String ownSetting(String name) {
    String variable = "JMPI_".concat(name.toUpperCase(Locale.ROOT).replace('.', '_'));
    return System.getProperty("jmpi.".concat(name), System.getenv(variable));
  }

  static void refuseForeignLaunch(Map<String, String> environment) {
    for (String variable : FOREIGN_SIZES) {
      String size = environment.get(variable);
      if (size != null && !size.equals("1") && size.matches("[1-9][0-9]*")) {
        String fix =
            variable.startsWith("SLURM")
                ? "salloc -n " + size + " jmpirun PROGRAM (in an allocation: jmpirun PROGRAM)"
                : "jmpirun -np " + size + " PROGRAM";
        throw new MpiException(
            MpiException.Kind.STATE,
            "another launcher started %s tasks (%s), which cannot form one world; run: %s"
                .formatted(size, variable, fix));
      }
    }
  }
}
