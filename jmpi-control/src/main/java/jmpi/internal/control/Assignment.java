package jmpi.internal.control;

import java.net.ProtocolException;
import java.util.Map;

/**
 * One agent's part in a job.
 *
 * @param host the index of its host in the plan
 * @param copies where those of the user's files that had to be copied are on that host
 */
public record Assignment(JobPlan plan, int host, Map<String, String> copies) {
  static Assignment read(FieldReader in) throws ProtocolException {
    return new Assignment(JobPlan.read(in), in.number(), in.pairs());
  }

  void write(FieldWriter out) {
    plan.write(out);
    out.number(host).pairs(copies);
  }

  public String hostName() {
    return plan.job().hostNames().get(host);
  }
}
