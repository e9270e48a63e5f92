package jmpi.launcher.protocol;

import java.net.ProtocolException;
import java.util.Map;
import jmpi.internal.bootstrap.FieldReader;
import jmpi.internal.bootstrap.FieldWriter;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;

/**
 * One agent's part in a job.
 *
 * @param host the index of its host in the plan
 * @param copies where those of the user's files that had to be copied are on that host
 */
public record Assignment(JobPlan plan, int host, Map<String, String> copies) {
  public static Assignment read(FieldReader in) throws ProtocolException {
    return new Assignment(JobPlan.read(in), in.number(), in.pairs());
  }

  public Frame toFrame() {
    FieldWriter out = new FieldWriter();
    plan.write(out);
    return Frame.of(FrameKind.START, out.number(host).pairs(copies));
  }

  public String hostName() {
    return plan.job().hostNames().get(host);
  }
}
