package jmpi.launcher.job;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import jmpi.internal.control.SizeRules;
import jmpi.launcher.hosts.HostPool;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;

/** A size from {@code jmpirun resize}, which the job takes exactly or not at all. */
final class CommandResize implements ResizeRequest {
  private final int wanted;
  private final Terminal terminal;
  private final BiConsumer<Boolean, String> answer;

  CommandResize(int wanted, Terminal terminal, BiConsumer<Boolean, String> answer) {
    this.wanted = wanted;
    this.terminal = terminal;
    this.answer = answer;
  }

  @Override
  public Reseating plan(
      List<Host> seats, SizeRules sizes, HostPool hosts, Map<Host, Integer> busy) {
    Optional<String> objection = sizes.objection(seats.size(), wanted);
    if (objection.isPresent()) {
      throw LaunchException.usage(objection.get());
    }
    return Reseating.toSize(seats.size(), wanted, hosts::freshCapacity, busy);
  }

  @Override
  public void fulfilled(List<Integer> previous, List<Integer> members) {
    if (previous.equals(members)) {
      answer.accept(true, "has that size already");
    } else {
      String change = "resized from %d to %d ranks".formatted(previous.size(), members.size());
      terminal.say(change);
      answer.accept(true, change);
    }
  }

  @Override
  public void refused(String reason) {
    answer.accept(false, reason);
  }
}
