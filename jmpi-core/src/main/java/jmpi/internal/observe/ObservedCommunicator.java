package jmpi.internal.observe;

import java.util.List;
import java.util.Optional;
import jmpi.Communicator;
import jmpi.Group;
import jmpi.Intercommunicator;
import jmpi.Launch;
import jmpi.Pending;
import jmpi.Port;
import jmpi.internal.comm.Intracomm;
import jmpi.internal.observe.UserCall.Kind;
import org.jspecify.annotations.Nullable;

/** A communicator that shows its calls to the observers, and decorates those that it makes. */
public final class ObservedCommunicator extends ObservedCalls implements Communicator {
  private final Intracomm plain;

  ObservedCommunicator(Observation observation, Intracomm plain) {
    super(observation, plain);
    this.plain = plain;
  }

  @Override
  public String hostName(int rank) {
    return plain.hostName(rank);
  }

  @Override
  public boolean isRevoked() {
    return plain.isRevoked();
  }

  @Override
  public Communicator duplicate() {
    return observe(scope, Kind.JOINT, "duplicate", plain::duplicate);
  }

  @Override
  public Pending<Communicator> startDuplicate() {
    return observeStart(scope, plain::startDuplicate);
  }

  @Override
  public Communicator split(int color, int key) {
    return observe(scope, Kind.JOINT, "split", () -> plain.split(color, key));
  }

  @Override
  public Optional<Communicator> subset(boolean joins, int key) {
    return observe(scope, Kind.JOINT, "split", () -> plain.subset(joins, key));
  }

  @Override
  public Communicator splitByHost(int key) {
    return observe(scope, Kind.JOINT, "split", () -> plain.splitByHost(key));
  }

  @Override
  public Optional<Communicator> create(Group group) {
    return observe(scope, Kind.JOINT, "split", () -> plain.create(group));
  }

  @Override
  public Communicator createAmong(Group group, int tag) {
    return observe(scope, Kind.OTHER, "createAmong", () -> plain.createAmong(group, tag));
  }

  @Override
  public Intercommunicator spawn(List<Launch> launches, int root) {
    return observe(scope, Kind.JOINT, "spawn", () -> plain.spawn(launches, root));
  }

  @Override
  public Intercommunicator accept(@Nullable Port port, int root) {
    return observe(scope, Kind.JOINT, "accept", () -> plain.accept(port, root));
  }

  @Override
  public Intercommunicator connect(@Nullable String portName, int root) {
    return observe(scope, Kind.JOINT, "connect", () -> plain.connect(portName, root));
  }

  // These are no joint calls, since whoever checks those needs all ranks to be alive.

  @Override
  public void revoke() {
    try (UserCall call =
        observation.call(scope, Kind.OTHER, UserCall.Form.BLOCKING, "revoke").begin()) {
      plain.revoke();
      call.returns();
    }
  }

  @Override
  public Communicator shrink() {
    return observe(scope, Kind.OTHER, "shrink", plain::shrink);
  }

  @Override
  public int agree(int flags) {
    return observe(scope, Kind.OTHER, "agree", () -> plain.agree(flags));
  }

  @Override
  public int[] acknowledgeLosses() {
    return observe(scope, Kind.OTHER, "acknowledge", plain::acknowledgeLosses);
  }
}
