package jmpi.internal.bootstrap;

import java.net.ProtocolException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import jmpi.MpiException;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.control.World;

/** A rank's side of spawning, letters and published names, all of which go through jmpirun. */
final class LaunchedProcessManager implements ProcessManager {
  private final LaunchedJob job;

  LaunchedProcessManager(LaunchedJob job) {
    this.job = job;
  }

  @Override
  public int spawn(List<Order> orders) {
    FieldWriter question = new FieldWriter().number(orders.size());
    for (Order order : orders) {
      question.texts(order.words()).number(order.count()).pairs(order.hints());
    }
    try {
      FieldReader answer = job.ask(FrameKind.SPAWN, question);
      if (answer.flag()) {
        return answer.number();
      }
      throw new MpiException(
          MpiException.Kind.ARGUMENT, "rank " + job.rank() + " cannot spawn: " + answer.text());
    } catch (ProtocolException e) {
      throw job.unreadable(e);
    }
  }

  @Override
  public OptionalInt parent() {
    World world = job.ownWorld();
    return world.isSpawned() ? OptionalInt.of(world.parent()) : OptionalInt.empty();
  }

  @Override
  public void post(int peer, byte[] letter) {
    job.channel().send(FrameKind.LETTER, new FieldWriter().number(peer).bytes(letter).toBytes());
  }

  @Override
  public boolean publish(String name, String value) {
    return entryBefore(FrameKind.PUBLISH, new FieldWriter().text(name).text(value)).isEmpty();
  }

  @Override
  public boolean unpublish(String name) {
    return entryBefore(FrameKind.UNPUBLISH, new FieldWriter().text(name)).isPresent();
  }

  @Override
  public Optional<String> lookUp(String name) {
    return entryBefore(FrameKind.LOOK_UP, new FieldWriter().text(name));
  }

  /** jmpirun answers each of these with what the name stood for until then. */
  private Optional<String> entryBefore(FrameKind kind, FieldWriter question) {
    try {
      FieldReader answer = job.ask(kind, question);
      return answer.flag() ? Optional.of(answer.text()) : Optional.empty();
    } catch (ProtocolException e) {
      throw job.unreadable(e);
    }
  }

  @Override
  public void expel(int peer, String reason) {
    job.channel().send(FrameKind.EXPEL, new FieldWriter().number(peer).text(reason).toBytes());
  }
}
