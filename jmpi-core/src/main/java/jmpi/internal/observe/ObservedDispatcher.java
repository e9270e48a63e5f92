package jmpi.internal.observe;

import jmpi.PersistentRequest;
import jmpi.Request;
import jmpi.internal.collective.Collective;
import jmpi.internal.collective.CollectiveArguments;
import jmpi.internal.collective.CollectiveArguments.Among;
import jmpi.internal.collective.Dispatcher;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.UserCall.Form;

/** Shows the observers each collective. */
final class ObservedDispatcher extends Dispatcher {
  private final Observation observation;
  private final Scope scope;
  private final Dispatcher plain;

  /** The API's name of each kind, in each form. */
  private final String[][] names = new String[Form.values().length][Collective.values().length];

  ObservedDispatcher(Observation observation, Scope scope, Dispatcher plain) {
    super(plain);
    this.observation = observation;
    this.scope = scope;
    this.plain = plain;
  }

  @Override
  public void run(CollectiveArguments arguments) {
    try (UserCall call = describe(Form.BLOCKING, arguments).begin()) {
      plain.run(arguments);
      call.returns();
    }
  }

  @Override
  public Request start(CollectiveArguments arguments) {
    try (UserCall call = describe(Form.STARTED, arguments).begin()) {
      return observation.decorate(call.returns(plain.start(arguments)));
    }
  }

  @Override
  public PersistentRequest prepare(CollectiveArguments arguments) {
    CollectiveArguments kept = arguments.copy();
    return ObservedPersistentRequest.prepare(
        observation, form -> describe(form, kept), () -> plain.prepare(arguments));
  }

  @Override
  public Dispatcher amongNeighbors(int[] sources, int[] destinations, boolean grid) {
    return new ObservedDispatcher(
        observation, scope, plain.amongNeighbors(sources, destinations, grid));
  }

  private UserCall describe(Form form, CollectiveArguments arguments) {
    return observation
        .call(scope, UserCall.Kind.COLLECTIVE, form, nameOf(form, arguments))
        .with(arguments);
  }

  @SuppressWarnings("EnumOrdinal") // Indices into a table that never leaves this class.
  private String nameOf(Form form, CollectiveArguments arguments) {
    String[] row = names[form.ordinal()];
    String name = row[arguments.kind.ordinal()];
    if (name == null) {
      name = spell(form, arguments).intern();
      row[arguments.kind.ordinal()] = name;
    }
    return name;
  }

  private static String spell(Form form, CollectiveArguments arguments) {
    StringBuilder name = new StringBuilder(arguments.among == Among.NEIGHBORS ? "Topology." : "");
    name.append(
        switch (form) {
          case BLOCKING -> "";
          case STARTED -> "nonblocking.";
          case PREPARED -> "persistent.";
        });
    name.append(arguments.kind);
    for (int dash; (dash = name.indexOf("-")) >= 0; ) {
      name.deleteCharAt(dash).setCharAt(dash, Character.toUpperCase(name.charAt(dash)));
    }
    return name.toString();
  }
}
