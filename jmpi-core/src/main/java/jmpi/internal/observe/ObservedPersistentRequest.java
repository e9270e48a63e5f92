package jmpi.internal.observe;

import java.util.function.Function;
import java.util.function.Supplier;
import jmpi.PersistentRequest;
import jmpi.internal.observe.UserCall.Form;

/** Shows the observers each start of a persistent request, with the arguments that set it up. */
public final class ObservedPersistentRequest extends ObservedRequest implements PersistentRequest {
  private final PersistentRequest plain;
  private final Function<Form, UserCall> description;
  private final UserCall.Setup setup;

  private ObservedPersistentRequest(
      Observation observation,
      PersistentRequest plain,
      Function<Form, UserCall> description,
      UserCall.Setup setup) {
    super(observation, plain);
    this.plain = plain;
    this.description = description;
    this.setup = setup;
  }

  /** The description gives the call in a form, filled in but not begun. */
  static PersistentRequest prepare(
      Observation observation,
      Function<Form, UserCall> description,
      Supplier<PersistentRequest> maker) {
    UserCall.Setup setup = new UserCall.Setup();
    try (UserCall call = description.apply(Form.PREPARED).of(setup).begin()) {
      return new ObservedPersistentRequest(
          observation, call.returns(maker.get()), description, setup);
    }
  }

  @Override
  public void start() {
    if (isActive()) {
      // This throws, and the observers must not take it for a message that is about to leave.
      plain.start();
    }
    try (UserCall call = description.apply(Form.STARTED).of(setup).begin()) {
      plain.start();
      call.returns(run());
    }
  }
}
