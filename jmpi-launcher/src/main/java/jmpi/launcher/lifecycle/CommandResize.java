package jmpi.launcher.lifecycle;

import java.util.List;
import java.util.Optional;
import jmpi.internal.control.Program;
import jmpi.internal.control.ResizeOffer;
import jmpi.internal.control.SizeRules;
import jmpi.launcher.spi.Host;

/** A size from {@code jmpirun resize}, which the job takes exactly or not at all. */
final class CommandResize implements ResizeRequest {
  private final Event.ResizeAsked asked;
  private final Effects effects;

  CommandResize(Event.ResizeAsked asked, Effects effects) {
    this.asked = asked;
    this.effects = effects;
  }

  @Override
  public Optional<String> objection(int size, SizeRules sizes) {
    return sizes.objection(size, asked.size());
  }

  @Override
  public PlacementOrder order(List<Host> hosts, SizeRules sizes, Program program) {
    return new PlacementOrder.ForSize(hosts, asked.size(), program);
  }

  @Override
  public void fulfilled(ResizeOffer change) {
    Optional<String> summary = change.summary();
    summary.ifPresent(effects::say);
    effects.add(new Effect.Reply(asked.caller(), true, summary.orElse("has that size already")));
  }

  @Override
  public void refused(String reason) {
    effects.add(new Effect.Reply(asked.caller(), false, reason));
  }
}
