package jmpi.internal.bootstrap;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import jmpi.MpiException;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.SpawnOrder;
import jmpi.internal.control.ToRank;
import jmpi.internal.control.World;

/**
 * A rank's side of spawning, relayed bytes and published names, all of which go through jmpirun.
 */
final class LaunchedProcessManager implements ProcessManager {
  private final LaunchedJob job;

  LaunchedProcessManager(LaunchedJob job) {
    this.job = job;
  }

  @Override
  public int spawn(List<SpawnOrder> orders) {
    ToRank answer = job.ask(question -> new FromRank.Spawn(question, orders));
    if (answer instanceof ToRank.SpawnFailed failed) {
      throw new MpiException(
          MpiException.Kind.ARGUMENT, "rank " + job.rank() + " cannot spawn: " + failed.reason());
    }
    return ((ToRank.Spawned) answer).firstRank();
  }

  @Override
  public OptionalInt parent() {
    World world = job.ownWorld();
    return world.isSpawned() ? OptionalInt.of(world.parent()) : OptionalInt.empty();
  }

  @Override
  public void post(int peer, byte[] letter) {
    job.channel().send(new FromRank.Relay(peer, letter));
  }

  @Override
  public boolean publish(String name, String value) {
    return valueBefore(question -> new FromRank.Publish(question, name, value)).isEmpty();
  }

  @Override
  public boolean unpublish(String name) {
    return valueBefore(question -> new FromRank.Unpublish(question, name)).isPresent();
  }

  @Override
  public Optional<String> lookUp(String name) {
    return valueBefore(question -> new FromRank.LookUp(question, name));
  }

  private Optional<String> valueBefore(IntFunction<FromRank> question) {
    return Optional.ofNullable(((ToRank.NameValue) job.ask(question)).value());
  }

  @Override
  public void expel(int peer, String reason) {
    job.channel().send(new FromRank.Unreachable(peer, reason));
  }
}
