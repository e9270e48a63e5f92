package jmpi.internal.comm;

import java.util.List;
import java.util.Optional;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Group;
import jmpi.Intercommunicator;
import jmpi.Labels;
import jmpi.Launch;
import jmpi.MpiException.Kind;
import jmpi.Pending;
import jmpi.Port;
import jmpi.internal.collective.Collective;
import jmpi.internal.collective.Dispatcher;
import jmpi.internal.messaging.Endpoint;
import jmpi.internal.messaging.PendingValue;
import jmpi.internal.messaging.Scope;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Communicator}; here, how one is made from another. */
public final class Intracomm extends PointToPointCalls implements Communicator {
  private final Connections connections;
  private final Endpoint endpoint;
  private final Members members;
  private final LabelStore labels;
  private final FaultTolerance faultTolerance;

  public Intracomm(Connections connections, long context, Members members, String name) {
    this(
        connections,
        members,
        new Scope(
            connections.endpoint(), context, members.rank().orElseThrow(), members.peers(), name));
  }

  private Intracomm(Connections connections, Members members, Scope scope) {
    super(scope, Dispatcher.of(scope));
    this.connections = connections;
    this.endpoint = connections.endpoint();
    this.members = members;
    this.labels = new LabelStore(scope);
    this.faultTolerance = new FaultTolerance(scope);
    endpoint.recovery().watch(scope, members.peers());
  }

  Connections connections() {
    return connections;
  }

  @Override
  public int rank() {
    return scope.rank();
  }

  @Override
  public int size() {
    return members.size();
  }

  @Override
  public String hostName(int rank) {
    if (rank < 0 || rank >= size()) {
      throw scope.error(Kind.RANK, "no host has rank " + rank + " of " + size());
    }
    return endpoint.directory().hostName(scope.peer(rank));
  }

  @Override
  public Members group() {
    return members;
  }

  @Override
  public Labels labels() {
    return labels;
  }

  @Override
  public Communicator duplicate() {
    return startDuplicate().await();
  }

  @Override
  public Pending<Communicator> startDuplicate() {
    long[] context = {endpoint.newContext()};
    return new PendingValue<>(
        startAgreeing(Collective.BROADCAST, Data.empty(), Data.of(context)),
        () -> duplicateWith(context[0]));
  }

  @Override
  public Communicator split(int color, int key) {
    Split.checkColor(scope, color);
    return part(color, key).orElseThrow();
  }

  @Override
  public Optional<Communicator> subset(boolean joins, int key) {
    return part(joins ? 0 : Split.NO_COLOR, key);
  }

  @Override
  public Communicator splitByHost(int key) {
    // Ranks of different jobs number the hosts differently.
    int first = 0;
    while (scope.host(first) != scope.host(rank())) {
      first++;
    }
    return split(first, key);
  }

  @Override
  public Optional<Communicator> create(Group group) {
    Members chosen = subgroup(group);
    int rank = members.translate(rank(), chosen);
    // Ranks may pass different groups that do not overlap, and each one's first member names it.
    Optional<Communicator> made =
        rank == NO_RANK ? part(Split.NO_COLOR, 0) : part(chosen.translate(0, members), rank);
    if (made.isPresent() && !made.get().group().equals(chosen)) {
      throw scope.error(
          Kind.ARGUMENT,
          "cannot create a communicator of " + group + ": not all of them have passed that group");
    }
    return made;
  }

  @Override
  public Communicator createAmong(Group group, int tag) {
    scope.checkCollective("create");
    Members chosen = subgroup(group);
    int rank = members.translate(rank(), chosen);
    if (rank == NO_RANK) {
      throw scope.error(Kind.ARGUMENT, "cannot create a communicator of " + group + " without us");
    }
    Negotiation negotiation = new Negotiation(scope, tag);
    long[] context = {endpoint.newContext()};
    if (rank > 0) {
      negotiation.receive(Data.of(context), chosen.translate((rank - 1) / 2, members));
    }
    for (int child = 2 * rank + 1; child <= 2 * rank + 2 && child < chosen.size(); child++) {
      negotiation.send(Data.of(context), chosen.translate(child, members));
    }
    return new Intracomm(connections, context[0], chosen, "");
  }

  @Override
  public Intercommunicator spawn(List<Launch> launches, int root) {
    return Joining.spawn(this, launches, root);
  }

  @Override
  public Intercommunicator accept(@Nullable Port port, int root) {
    return Joining.accept(this, port, root);
  }

  @Override
  public Intercommunicator connect(@Nullable String portName, int root) {
    return Joining.connect(this, portName, root);
  }

  @Override
  public void revoke() {
    faultTolerance.revoke();
  }

  @Override
  public boolean isRevoked() {
    return scope.isRevoked();
  }

  @Override
  public Communicator shrink() {
    Agreement.Verdict verdict = faultTolerance.agreeOnSurvivors();
    return new Intracomm(
        connections, verdict.context(), members.exclude(verdict.lost().stream().toArray()), "");
  }

  @Override
  public int agree(int flags) {
    return faultTolerance.agree(flags);
  }

  @Override
  public int[] acknowledgeLosses() {
    return faultTolerance.acknowledge();
  }

  @Override
  public void abort(int status, String reason) {
    endpoint.job().abort(status, reason);
    throw scope.error(Kind.ABORTED, "aborted the job with status " + status + ": " + reason);
  }

  @Override
  public void close() {
    try {
      labels.clear();
    } finally {
      scope.close();
    }
  }

  /** Discards its attributes, whose clean-up may call the library. */
  public void clearLabels() {
    labels.clear();
  }

  @Override
  public String toString() {
    return scope + ", one of " + size();
  }

  private Intracomm duplicateWith(long context) {
    Intracomm duplicate = new Intracomm(connections, context, members, "");
    labels.copyTo(duplicate.labels);
    return duplicate;
  }

  private Optional<Communicator> part(int color, int key) {
    Split split = new Split(this, size(), color, key, endpoint.newContext());
    if (color == Split.NO_COLOR) {
      return Optional.empty();
    }
    int[] ranks = split.ranksOf(color);
    return Optional.of(
        new Intracomm(connections, split.contextOfferedBy(ranks[0]), members.include(ranks), ""));
  }

  private Members subgroup(Group group) {
    if (group.difference(members).size() > 0) {
      throw scope.error(Kind.ARGUMENT, group + " are not all in the communicator");
    }
    return (Members) group;
  }
}
