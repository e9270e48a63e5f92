package jmpi.internal.kernel;

import java.util.List;

/**
 * An operation that only messages can bring to its end. Waiting for one can be a deadlock; waiting
 * for a plain {@link Operation}, which anything might complete, never counts as one.
 */
public class Compound extends Operation {
  private final List<Operation> parts;

  /** One that waits for messages which it cannot name. */
  public Compound() {
    this(List.of());
  }

  /** One that stands for any of these. */
  public Compound(List<Operation> parts) {
    this.parts = parts;
  }

  /** The operations that hold it up now. */
  protected List<Operation> parts() {
    return parts;
  }

  /** The messages that hold it up besides, for which it has no operation. */
  protected List<EngineState.Transfer> transfers() {
    return List.of();
  }
}
