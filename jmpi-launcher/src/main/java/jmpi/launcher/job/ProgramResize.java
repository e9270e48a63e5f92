package jmpi.launcher.job;

import java.net.ProtocolException;
import java.util.List;
import java.util.Map;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.control.ResizeOffer;
import jmpi.internal.control.SizeRules;
import jmpi.launcher.hosts.HostPool;
import jmpi.launcher.spi.Host;

/** A size that the program asks for itself. It gets the nearest that the rules allow. */
final class ProgramResize implements ResizeRequest {
  private final Question question;
  private final int wanted;
  private boolean answered;

  ProgramResize(Question question) throws ProtocolException {
    this.question = question;
    wanted = question.body().number();
  }

  @Override
  public Reseating plan(
      List<Host> seats, SizeRules sizes, HostPool hosts, Map<Host, Integer> busy) {
    int size = sizes.fitting(seats.size(), wanted);
    return Reseating.toSize(seats.size(), size, hosts::freshCapacity, busy);
  }

  @Override
  public boolean holdsUpTheJob() {
    return !answered;
  }

  @Override
  public void offered(ResizeOffer offer) {
    answer(offer.write(new FieldWriter().flag(true)));
  }

  @Override
  public void fulfilled(List<Integer> previous, List<Integer> members) {
    answer(new FieldWriter().flag(false));
  }

  @Override
  public void refused(String reason) {
    question.agents().terminal().say("cannot resize to " + wanted + ": " + reason);
    answer(new FieldWriter().flag(false));
  }

  private void answer(FieldWriter fields) {
    if (!answered) {
      answered = true;
      question.answer(fields);
    }
  }
}
