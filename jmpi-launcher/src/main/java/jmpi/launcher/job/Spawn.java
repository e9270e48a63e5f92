package jmpi.launcher.job;

import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import jmpi.internal.bootstrap.ProcessManager;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.control.Program;
import jmpi.internal.control.SizeRules;
import jmpi.internal.control.World;
import jmpi.launcher.hosts.Capacity;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;

/** One rank's call of spawn, which is answered when the new world has formed or has failed. */
final class Spawn implements Growth.Sponsor {
  private final Question question;
  private final List<ProcessManager.Order> orders = new ArrayList<>();
  private final Program parent;
  private final Growth growth;
  private final Resources resources;

  Spawn(Question question, Program parent, Growth growth, Resources resources)
      throws ProtocolException {
    this.question = question;
    this.parent = parent;
    this.growth = growth;
    this.resources = resources;
    FieldReader body = question.body();
    for (int left = body.count(); left > 0; left--) {
      orders.add(new ProcessManager.Order(body.texts(), body.number(), body.pairs()));
    }
  }

  @Override
  public int parent() {
    return question.rank();
  }

  @Override
  public Growth.Seating seat(Map<Host, Integer> busy) {
    long total = orders.stream().mapToLong(ProcessManager.Order::count).sum();
    if (total < 1 || total > SizeRules.MOST) {
      throw LaunchException.usage("a spawn starts 1 to " + SizeRules.MOST + " ranks, not " + total);
    }
    Capacity capacity = resources.hosts().capacity().oversubscribed();
    Growth.Seating seating = new Growth.Seating(new ArrayList<>(), new ArrayList<>());
    for (ProcessManager.Order order : orders) {
      if (order.words().isEmpty() || order.words().getFirst().isBlank()) {
        throw LaunchException.usage("no program was named");
      }
      String named = order.hints().get("host");
      List<Host> hosts =
          (named == null ? capacity : capacity.only(named)).place(order.count(), busy);
      hosts.forEach(host -> busy.merge(host, 1, Integer::sum));
      seating.hosts().addAll(hosts);
      seating
          .programs()
          .addAll(Collections.nCopies(hosts.size(), resources.program(order, parent)));
    }
    return seating;
  }

  @Override
  public void started(World world) {}

  @Override
  public void formed(World world) {
    growth.takeIn(world);
    question.answer(new FieldWriter().flag(true).number(world.first()));
  }

  @Override
  public void failed(String reason) {
    question.answer(new FieldWriter().flag(false).text(reason));
  }
}
