package jmpi.internal.comm;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Group;
import jmpi.Intercommunicator;
import jmpi.Labels;
import jmpi.MpiException.Kind;
import jmpi.Pending;
import jmpi.internal.collective.Collective;
import jmpi.internal.collective.Dispatcher;
import jmpi.internal.messaging.Endpoint;
import jmpi.internal.messaging.PendingValue;
import jmpi.internal.messaging.Scope;

/**
 * The one implementation of {@link Intercommunicator}. It keeps a hidden communicator of both
 * groups, one after the other, on which all that makes new communicators is agreed.
 */
public final class Intercomm extends PointToPointCalls implements Intercommunicator {
  private final Intracomm both;

  /** The size of the group that comes first in {@link #both}. */
  private final int boundary;

  private final Members local;
  private final Members remote;
  private final LabelStore labels;

  private Intercomm(Intracomm both, int boundary, long context, Members local, Members remote) {
    this(
        both,
        boundary,
        local,
        remote,
        new Scope(both.scope.endpoint(), context, local.rank().orElseThrow(), remote.peers(), ""));
  }

  private Intercomm(Intracomm both, int boundary, Members local, Members remote, Scope scope) {
    super(scope, Dispatcher.between(scope, local.peers()));
    this.both = both;
    this.boundary = boundary;
    this.local = local;
    this.remote = remote;
    this.labels = new LabelStore(scope);
    scope.endpoint().recovery().watch(scope, both.group().peers());
  }

  private static Intercomm of(
      Connections connections, Members first, Members second, long hiddenContext, long context) {
    Intracomm both = new Intracomm(connections, hiddenContext, first.union(second), "");
    return first.rank().isPresent()
        ? new Intercomm(both, first.size(), context, first, second)
        : new Intercomm(both, first.size(), context, second, first);
  }

  /** See {@link Intercommunicator#create(Communicator, int, Communicator, int, int)}. */
  public static Intercommunicator connect(
      Communicator communicator, int leader, Communicator bridge, int remoteLeader, int tag) {
    return asOneCall(
        communicator,
        "Intercommunicator.create",
        plain ->
            meet(
                (Intracomm) plain,
                leader,
                () -> new BridgeChannel(scopeOf(bridge), remoteLeader, tag)));
  }

  /** Collective over both groups. Only the leader runs {@code opener}. */
  static Intercomm meet(Intracomm ours, int leader, Supplier<LeaderChannel> opener) {
    Meeting.Outcome met = Meeting.hold(ours, leader, opener);
    return of(
        ours.connections(), met.first(), met.second(), met.firstContext(), met.secondContext());
  }

  /** The ranks among which new communicators are agreed. */
  public Scope scopeOfBoth() {
    return both.scope;
  }

  @Override
  protected Communicator bothGroups() {
    return both;
  }

  @Override
  public int rank() {
    return scope.rank();
  }

  @Override
  public int size() {
    return local.size();
  }

  @Override
  public int remoteSize() {
    return remote.size();
  }

  @Override
  public Group group() {
    return local;
  }

  @Override
  public Group remoteGroup() {
    return remote;
  }

  @Override
  public Labels labels() {
    return labels;
  }

  @Override
  public Communicator merge(boolean high) {
    return both.split(0, high ? 1 : 0);
  }

  @Override
  public Intercommunicator duplicate() {
    return startDuplicate().await();
  }

  @Override
  public Pending<Intercommunicator> startDuplicate() {
    Endpoint endpoint = scope.endpoint();
    long[] contexts = {endpoint.newContext(), endpoint.newContext()};
    return new PendingValue<>(
        both.startAgreeing(Collective.BROADCAST, Data.empty(), Data.of(contexts)),
        () -> {
          Intracomm hidden = new Intracomm(both.connections(), contexts[0], both.group(), "");
          Intercomm duplicate = new Intercomm(hidden, boundary, contexts[1], local, remote);
          labels.copyTo(duplicate.labels);
          return duplicate;
        });
  }

  @Override
  public Optional<Intercommunicator> split(int color, int key) {
    Split.checkColor(scope, color);
    return part(color, key);
  }

  @Override
  public Optional<Intercommunicator> subset(boolean joins, int key) {
    return part(joins ? 0 : Split.NO_COLOR, key);
  }

  @Override
  public Optional<Intercommunicator> create(Group group) {
    if (group.difference(local).size() > 0) {
      throw scope.error(Kind.ARGUMENT, group + " are not all in the local group");
    }
    int rank = local.translate(rank(), group);
    return subset(rank != NO_RANK, rank);
  }

  @Override
  public void abort(int status, String reason) {
    both.abort(status, reason);
  }

  @Override
  public void close() {
    try {
      labels.clear();
    } finally {
      scope.close();
      both.close();
    }
  }

  @Override
  public String toString() {
    return scope + ", one of " + size() + " facing " + remoteSize();
  }

  private Optional<Intercommunicator> part(int color, int key) {
    Endpoint endpoint = scope.endpoint();
    Split split = new Split(both, both.size(), color, key, endpoint.newContext());
    int[] ranks = split.ranksOf(color);
    int[] first = Arrays.stream(ranks).filter(rank -> rank < boundary).toArray();
    int[] second = Arrays.stream(ranks).filter(rank -> rank >= boundary).toArray();
    if (color == Split.NO_COLOR || first.length == 0 || second.length == 0) {
      return Optional.empty();
    }
    return Optional.of(
        of(
            both.connections(),
            both.group().include(first),
            both.group().include(second),
            split.contextOfferedBy(first[0]),
            split.contextOfferedBy(second[0])));
  }
}
