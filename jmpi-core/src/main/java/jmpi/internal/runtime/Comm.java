package jmpi.internal.runtime;

import java.util.List;
import java.util.Optional;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Group;
import jmpi.Intercommunicator;
import jmpi.Launch;
import jmpi.MpiException.Kind;
import jmpi.Pending;
import jmpi.Port;
import jmpi.internal.collective.CollectiveCalls;
import jmpi.internal.messaging.Endpoint;
import jmpi.internal.messaging.Messenger;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.UserCall;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Communicator}; here, how one is made from another. */
final class Comm extends CollectiveCalls implements Communicator {
  private final Neighbourhood neighbourhood;
  private final Endpoint endpoint;
  private final Members members;
  private final LabelStore labels;
  private final Survival survival;

  Comm(Neighbourhood neighbourhood, long context, Members members, String name) {
    super(
        new Scope(
            neighbourhood.endpoint(),
            context,
            members.rank().orElseThrow(),
            members.peers(),
            name));
    this.neighbourhood = neighbourhood;
    this.endpoint = neighbourhood.endpoint();
    this.members = members;
    this.labels = new LabelStore(scope());
    this.survival = new Survival(scope());
    endpoint.recovery().watch(scope(), members.peers());
  }

  Neighbourhood neighbourhood() {
    return neighbourhood;
  }

  @Override
  public int rank() {
    return scope().rank();
  }

  @Override
  public int size() {
    return members.size();
  }

  @Override
  public String hostName(int rank) {
    if (rank < 0 || rank >= size()) {
      throw scope().error(Kind.RANK, "no host has rank " + rank + " of " + size());
    }
    return endpoint.directory().hostName(scope().peer(rank));
  }

  @Override
  public Members group() {
    return members;
  }

  @Override
  public LabelStore labels() {
    return labels;
  }

  @Override
  public Comm duplicate() {
    if (scope().observes()) {
      try (UserCall call = scope().beginJoint("duplicate")) {
        return call.returns(duplicate());
      }
    }
    return duplicateWith(broadcast(endpoint.newContext(), 0));
  }

  @Override
  public Pending<Communicator> startDuplicate() {
    long[] context = {endpoint.newContext()};
    return new Duplication<>(
        nonblocking().broadcast(Data.of(context), 0), () -> duplicateWith(context[0]));
  }

  @Override
  public Communicator split(int color, int key) {
    Split.checkColor(scope(), color);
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
    while (scope().host(first) != scope().host(rank())) {
      first++;
    }
    return split(first, key);
  }

  @Override
  public Optional<Communicator> create(Group group) {
    Members chosen = subgroup(group);
    int rank = members.translate(rank(), chosen);
    // Ranks may pass different groups that do not overlap, and each one's first member names it.
    return rank == NO_RANK ? part(Split.NO_COLOR, 0) : part(chosen.translate(0, members), rank);
  }

  @Override
  public Communicator createAmong(Group group, int tag) {
    if (scope().observes()) {
      try (UserCall call =
          scope().call(UserCall.Kind.OTHER, UserCall.Form.BLOCKING, "createAmong").begin()) {
        return call.returns(createAmong(group, tag));
      }
    }
    scope().checkCollective("create");
    Members chosen = subgroup(group);
    int rank = members.translate(rank(), chosen);
    if (rank == NO_RANK) {
      throw scope()
          .error(Kind.ARGUMENT, "cannot create a communicator of " + group + " without us");
    }
    Messenger negotiation = new Messenger(scope().forNegotiation());
    long[] context = {endpoint.newContext()};
    if (rank > 0) {
      negotiation.receive(Data.of(context), chosen.translate((rank - 1) / 2, members), tag);
    }
    for (int child = 2 * rank + 1; child <= 2 * rank + 2 && child < chosen.size(); child++) {
      negotiation.send(Data.of(context), chosen.translate(child, members), tag);
    }
    return new Comm(neighbourhood, context[0], chosen, "");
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
    survival.revoke();
  }

  @Override
  public boolean isRevoked() {
    return scope().isRevoked();
  }

  @Override
  public Communicator shrink() {
    Agreement.Verdict verdict = survival.agreeOnSurvivors();
    return new Comm(
        neighbourhood, verdict.context(), members.exclude(verdict.lost().stream().toArray()), "");
  }

  @Override
  public int agree(int flags) {
    return survival.agree(flags);
  }

  @Override
  public int[] acknowledgeLosses() {
    return survival.acknowledge();
  }

  @Override
  public void abort(int status, String reason) {
    endpoint.job().abort(status, reason);
    throw scope().error(Kind.ABORTED, "aborted the job with status " + status + ": " + reason);
  }

  @Override
  public void close() {
    try {
      labels.clear();
    } finally {
      scope().close();
    }
  }

  @Override
  public String toString() {
    return scope() + ", one of " + size();
  }

  private Comm duplicateWith(long context) {
    Comm duplicate = new Comm(neighbourhood, context, members, "");
    labels.copyTo(duplicate.labels);
    return duplicate;
  }

  private Optional<Communicator> part(int color, int key) {
    if (scope().observes()) {
      try (UserCall call = scope().beginJoint("split")) {
        return call.returns(part(color, key));
      }
    }
    Split split = new Split(this, size(), color, key, endpoint.newContext());
    if (color == Split.NO_COLOR) {
      return Optional.empty();
    }
    int[] ranks = split.ranksOf(color);
    return Optional.of(
        new Comm(neighbourhood, split.contextOfferedBy(ranks[0]), members.include(ranks), ""));
  }

  private Members subgroup(Group group) {
    if (group.difference(members).size() > 0) {
      throw scope().error(Kind.ARGUMENT, group + " are not all in the communicator");
    }
    return (Members) group;
  }
}
