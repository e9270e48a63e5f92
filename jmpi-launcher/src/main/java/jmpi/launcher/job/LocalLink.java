package jmpi.launcher.job;

import java.util.Map;
import jmpi.internal.control.Assignment;
import jmpi.internal.control.FromAgent;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.ToAgent;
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
    assign(plan);
  }

  @Override
  public void assign(JobPlan plan) {
    send(new ToAgent.Start(new Assignment(plan, host, Map.of())));
  }

  @Override
  public void send(ToAgent message) {
    agent.accept(message);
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
    public void send(FromAgent message) {
      agents.deliver(host, message);
    }

    @Override
    public void sendOutput(int rank, FromRank.Output output) {
      send(rank, output);
    }
  }
}
