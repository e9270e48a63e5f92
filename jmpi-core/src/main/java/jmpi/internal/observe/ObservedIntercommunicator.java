package jmpi.internal.observe;

import java.util.Optional;
import jmpi.Communicator;
import jmpi.Group;
import jmpi.Intercommunicator;
import jmpi.Pending;
import jmpi.internal.comm.Intercomm;
import jmpi.internal.observe.UserCall.Kind;

/**
 * An intercommunicator that shows its calls to the observers, and decorates those that it makes.
 */
public final class ObservedIntercommunicator extends ObservedCalls implements Intercommunicator {
  private final Intercomm plain;

  ObservedIntercommunicator(Observation observation, Intercomm plain) {
    super(observation, plain);
    this.plain = plain;
  }

  @Override
  public int remoteSize() {
    return plain.remoteSize();
  }

  @Override
  public Group remoteGroup() {
    return plain.remoteGroup();
  }

  @Override
  public Communicator merge(boolean high) {
    return observe(plain.scopeOfBoth(), Kind.JOINT, "merge", () -> plain.merge(high));
  }

  @Override
  public Intercommunicator duplicate() {
    return observe(plain.scopeOfBoth(), Kind.JOINT, "duplicate", plain::duplicate);
  }

  @Override
  public Pending<Intercommunicator> startDuplicate() {
    return observeStart(plain.scopeOfBoth(), plain::startDuplicate);
  }

  @Override
  public Optional<Intercommunicator> split(int color, int key) {
    return observe(plain.scopeOfBoth(), Kind.JOINT, "split", () -> plain.split(color, key));
  }

  @Override
  public Optional<Intercommunicator> subset(boolean joins, int key) {
    return observe(plain.scopeOfBoth(), Kind.JOINT, "split", () -> plain.subset(joins, key));
  }

  @Override
  public Optional<Intercommunicator> create(Group group) {
    return observe(plain.scopeOfBoth(), Kind.JOINT, "split", () -> plain.create(group));
  }
}
