package jmpi.internal.control;

import java.net.ProtocolException;
import java.util.List;

/**
 * What an agent has found out.
 *
 * @param unreached the hosts at none of whose addresses it got an answer
 * @param facts its Java version, cores, NUMA nodes and shared memory, if it was asked for them
 */
public record HostSurvey(List<Integer> unreached, List<String> facts) {
  public static HostSurvey read(FieldReader in) throws ProtocolException {
    return new HostSurvey(in.numbers(), in.texts());
  }

  public FieldWriter write() {
    return new FieldWriter().numbers(unreached).texts(facts);
  }
}
