package jmpi.launcher.protocol;

import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import jmpi.internal.bootstrap.FieldReader;
import jmpi.internal.bootstrap.FieldWriter;
import jmpi.internal.bootstrap.JobDescription;

/**
 * All that is decided before a job starts. A plan with no ranks only surveys its hosts.
 *
 * @param job as ranks will see it, but for the addresses
 * @param programOfRank each rank's index into {@code programs}
 * @param threads whether ranks run as threads
 * @param bindingPolicy for the binder of each host, or empty
 */
public record JobPlan(
    JobDescription job,
    List<Program> programs,
    List<Integer> programOfRank,
    boolean threads,
    List<String> bindingPolicy,
    NetworkRules network) {

  static JobPlan read(FieldReader in) throws ProtocolException {
    JobDescription job = JobDescription.read(in);
    List<Program> programs = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      programs.add(Program.read(in));
    }
    return new JobPlan(job, programs, in.numbers(), in.flag(), in.texts(), NetworkRules.read(in));
  }

  void write(FieldWriter out) {
    job.write(out).number(programs.size());
    programs.forEach(program -> program.write(out));
    network.write(out.numbers(programOfRank).flag(threads).texts(bindingPolicy));
  }

  /** The number of ranks. */
  public int size() {
    return programOfRank.size();
  }

  public Program programOf(int rank) {
    return programs.get(programOfRank.get(rank));
  }

  public List<Integer> ranksOn(int host) {
    List<Integer> ranks = new ArrayList<>();
    for (int rank = 0; rank < size(); rank++) {
      if (job.hostOfRank().get(rank) == host) {
        ranks.add(rank);
      }
    }
    return ranks;
  }

  /** Whether agents look for each other before their ranks are welcomed. */
  public boolean needsSurvey() {
    return job.hostNames().size() > 1 || size() == 0;
  }
}
