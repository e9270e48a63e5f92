package jmpi.internal.control;

import java.net.ProtocolException;
import java.util.List;

/**
 * What an agent has found out.
 *
 * @param unreached the hosts at none of whose addresses it got an answer
 * @param facts its Java version, cores, NUMA nodes, shared memory, fast network devices and
 *     libfabric providers, if it was asked for them
 */
public record HostSurvey(List<Integer> unreached, List<String> facts) {
  /** Starts the name of a setting that holds a variable which the host's ranks would get. */
  public static final String VARIABLE = "variable.";

  static HostSurvey read(FieldReader in) throws ProtocolException {
    return new HostSurvey(in.numbers(), in.texts());
  }

  void write(FieldWriter out) {
    out.numbers(unreached).texts(facts);
  }
}
