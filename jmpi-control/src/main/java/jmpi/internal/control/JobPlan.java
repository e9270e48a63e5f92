package jmpi.internal.control;

import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All ranks that a job has had, by peer id, of which the last world is to start. A plan with no
 * ranks only surveys its hosts.
 *
 * @param job as ranks will see it, but for the addresses
 * @param programOfRank each rank's index into {@code programs}
 * @param sharing whose ranks run as threads
 * @param bindingPolicy for the binder of each host, or empty
 * @param world the ranks to start
 * @param needsSurvey whether agents look for each other before those are welcomed
 */
public record JobPlan(
    JobDescription job,
    List<Program> programs,
    List<Integer> programOfRank,
    JvmSharing sharing,
    List<String> bindingPolicy,
    NetworkRules network,
    Supervision supervision,
    World world,
    boolean needsSurvey) {

  static JobPlan read(FieldReader in) throws ProtocolException {
    JobDescription job = JobDescription.read(in);
    List<Program> programs = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      programs.add(Program.read(in));
    }
    return new JobPlan(
        job,
        programs,
        in.numbers(),
        JvmSharing.read(in),
        in.texts(),
        NetworkRules.read(in),
        Supervision.read(in),
        World.read(in),
        in.flag());
  }

  void write(FieldWriter out) {
    job.write(out).number(programs.size());
    programs.forEach(program -> program.write(out));
    network.write(out.numbers(programOfRank).text(sharing.name()).texts(bindingPolicy));
    supervision.write(out);
    world.write(out).flag(needsSurvey);
  }

  /** The number of ranks in all worlds. */
  public int size() {
    return programOfRank.size();
  }

  public Program programOf(int rank) {
    return programs.get(programOfRank.get(rank));
  }

  /** Whether a rank is a thread of a JVM that jmpi's own main class runs, perhaps the only one. */
  public boolean runsAsThreads(int rank) {
    return sharing.includes(programOf(rank));
  }

  /** Those of the ranks to start that run on that host. */
  public List<Integer> ranksOn(int host) {
    List<Integer> ranks = new ArrayList<>();
    for (int rank = world.first(); rank < size(); rank++) {
      if (job.hostOfRank().get(rank) == host) {
        ranks.add(rank);
      }
    }
    return ranks;
  }

  /**
   * This plan with one more world.
   *
   * @param hostNames the present hosts, and after them any new ones
   * @param hosts each new rank's index into those
   * @param programsOfRanks what each new rank runs
   */
  public JobPlan with(
      World next,
      List<String> hostNames,
      List<Integer> hosts,
      List<Program> programsOfRanks,
      boolean survey) {
    List<Program> allPrograms = new ArrayList<>(programs);
    List<Integer> allProgramsOfRanks = new ArrayList<>(programOfRank);
    List<Integer> allHosts = new ArrayList<>(job.hostOfRank());
    List<Integer> allJvms = new ArrayList<>(job.jvmOfRank());
    Map<List<Integer>, Integer> jvms = new HashMap<>();
    for (int i = 0; i < next.size(); i++) {
      if (!allPrograms.contains(programsOfRanks.get(i))) {
        allPrograms.add(programsOfRanks.get(i));
      }
      int program = allPrograms.indexOf(programsOfRanks.get(i));
      int peer = next.first() + i;
      allProgramsOfRanks.add(program);
      allHosts.add(hosts.get(i));
      boolean threads = sharing.includes(programsOfRanks.get(i));
      allJvms.add(threads ? jvms.computeIfAbsent(List.of(hosts.get(i), program), _ -> peer) : peer);
    }
    JobDescription grown =
        new JobDescription(
            job.id(), job.secret(), allHosts, allJvms, hostNames, List.of(), job.settings());
    return new JobPlan(
        grown,
        allPrograms,
        allProgramsOfRanks,
        sharing,
        bindingPolicy,
        network,
        supervision,
        next,
        survey);
  }
}
