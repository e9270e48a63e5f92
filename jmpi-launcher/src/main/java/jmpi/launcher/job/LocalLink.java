package jmpi.launcher.job;

import java.util.Map;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.control.Assignment;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.control.JobPlan;
import jmpi.launcher.agent.Agent;
import jmpi.launcher.agent.Upstream;

/** The agent of jmpirun's own machine, which runs in this JVM to save starting another. */
final class LocalLink implements AgentLink {
  private final int host;
  private final Agents agents;
  private final Agent agent = new Agent(new Replies(), true);

  LocalLink(JobPlan plan, int host, Agents agents) {
    this.host = host;
    this.agents = agents;
    agents.post(new AgentEvent.Up(host));
    agent.accept(
        Frame.of(FrameKind.START, new Assignment(plan, host, Map.of()).write(new FieldWriter())));
  }

  @Override
  public void send(Frame frame) {
    agent.accept(frame);
  }

  @Override
  public boolean isUp() {
    return true;
  }

  @Override
  public void close() {}

  @Override
  public void awaitEnd(long deadlineNanos) {}

  private final class Replies implements Upstream {
    @Override
    public void send(Frame frame) {
      agents.deliver(host, frame);
    }

    @Override
    public void sendOutput(Frame frame) {
      agents.deliver(host, frame);
    }
  }
}
