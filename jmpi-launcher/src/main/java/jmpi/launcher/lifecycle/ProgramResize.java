package jmpi.launcher.lifecycle;

import java.util.List;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.Program;
import jmpi.internal.control.ResizeOffer;
import jmpi.internal.control.SizeRules;
import jmpi.internal.control.ToRank;
import jmpi.launcher.spi.Host;
import org.jspecify.annotations.Nullable;

/** A size that the program asks for itself. It gets the nearest that the rules allow. */
final class ProgramResize implements ResizeRequest {
  private final Rank rank;
  private final FromRank.RequestSize request;
  private final Hosts agents;
  private final Effects effects;
  private boolean answered;

  ProgramResize(Rank rank, FromRank.RequestSize request, Hosts agents, Effects effects) {
    this.rank = rank;
    this.request = request;
    this.agents = agents;
    this.effects = effects;
  }

  @Override
  public PlacementOrder order(List<Host> hosts, SizeRules sizes, Program program) {
    return new PlacementOrder.ForSize(hosts, sizes.fitting(hosts.size(), request.size()), program);
  }

  @Override
  public boolean holdsUpTheJob() {
    return !answered;
  }

  @Override
  public void offered(ResizeOffer offer) {
    answer(offer);
  }

  @Override
  public void fulfilled(ResizeOffer change) {
    answer(null);
  }

  @Override
  public void refused(String reason) {
    effects.say("cannot resize to " + request.size() + ": " + reason);
    answer(null);
  }

  private void answer(@Nullable ResizeOffer offer) {
    if (!answered) {
      answered = true;
      agents.tell(rank, new ToRank.SizeAnswer(request.question(), offer));
    }
  }
}
