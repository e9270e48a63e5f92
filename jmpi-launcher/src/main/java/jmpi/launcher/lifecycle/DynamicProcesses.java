package jmpi.launcher.lifecycle;

import java.net.ProtocolException;
import java.util.HashMap;
import java.util.Map;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.ToRank;
import org.jspecify.annotations.Nullable;

/** Serves the ranks' spawns, published names and relayed bytes. */
final class DynamicProcesses {
  private final Hosts hosts;
  private final Ranks ranks;
  private final Growth growth;
  private final Departures departures;
  private final Losses losses;
  private final Map<String, String> names = new HashMap<>();

  DynamicProcesses(Hosts hosts, Ranks ranks, Growth growth, Departures departures, Losses losses) {
    this.hosts = hosts;
    this.ranks = ranks;
    this.growth = growth;
    this.departures = departures;
    this.losses = losses;
  }

  void receive(Rank rank, FromRank.Dynamic message) throws ProtocolException {
    switch (message) {
      case FromRank.Spawn call -> growth.start(new Spawn(rank, call, hosts, growth));
      case FromRank.Publish(int question, String name, String value) ->
          answer(rank, question, names.putIfAbsent(name, value));
      case FromRank.Unpublish(int question, String name) ->
          answer(rank, question, names.remove(name));
      case FromRank.LookUp(int question, String name) -> answer(rank, question, names.get(name));
      case FromRank.Relay(int peer, byte[] bytes) ->
          hosts.tell(ranks.named(peer), new ToRank.Relayed(rank.id, bytes));
      case FromRank.Unreachable(int peer, String reason) ->
          losses.unreachable(rank, ranks.named(peer), reason);
      case FromRank.Released() -> departures.gone(rank);
    }
  }

  private void answer(Rank rank, int question, @Nullable String valueBefore) {
    hosts.tell(rank, new ToRank.NameValue(question, valueBefore));
  }
}
