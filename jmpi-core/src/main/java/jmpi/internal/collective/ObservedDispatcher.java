package jmpi.internal.collective;

import java.util.function.Supplier;
import jmpi.Data;
import jmpi.Op;
import jmpi.Request;
import jmpi.internal.datatype.View;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.CollectiveArguments;
import jmpi.internal.observe.CollectiveArguments.Among;
import jmpi.internal.observe.UserCall;
import jmpi.internal.observe.UserCall.Form;
import org.jspecify.annotations.Nullable;

/** A dispatcher that makes its calls in sight of the observers. */
final class ObservedDispatcher extends Dispatcher {
  private final Scope scope;
  private final Among among;

  /** The API's name of each kind, in each form. */
  private final String[][] names = new String[Form.values().length][Collective.values().length];

  private ObservedDispatcher(Scope scope, Planning planning, Tags tags) {
    super(scope, planning, tags);
    this.scope = scope;
    among =
        switch (planning) {
          case NeighborPlanning _ -> Among.NEIGHBORS;
          case TwoGroupPlanning _ -> Among.TWO_GROUPS;
          default -> Among.ONE_GROUP;
        };
  }

  static Dispatcher observed(Scope scope, Planning planning, Tags tags) {
    return new ObservedDispatcher(scope, planning, tags);
  }

  @Override
  void run(
      Collective kind,
      Data in,
      long @Nullable [] inCounts,
      long @Nullable [] inOffsets,
      Data out,
      long @Nullable [] outCounts,
      long @Nullable [] outOffsets,
      @Nullable Op op,
      int root) {
    if (!scope.observes()) {
      super.run(kind, in, inCounts, inOffsets, out, outCounts, outOffsets, op, root);
      return;
    }
    try (UserCall call =
        describe(Form.BLOCKING, kind, in, inCounts, inOffsets, out, outCounts, outOffsets, op, root)
            .begin()) {
      super.run(kind, in, inCounts, inOffsets, out, outCounts, outOffsets, op, root);
      call.returns();
    }
  }

  @Override
  Request start(
      Collective kind,
      Data in,
      long @Nullable [] inCounts,
      long @Nullable [] inOffsets,
      Data out,
      long @Nullable [] outCounts,
      long @Nullable [] outOffsets,
      @Nullable Op op,
      int root) {
    if (!scope.observes()) {
      return super.start(kind, in, inCounts, inOffsets, out, outCounts, outOffsets, op, root);
    }
    try (UserCall call =
        describe(Form.STARTED, kind, in, inCounts, inOffsets, out, outCounts, outOffsets, op, root)
            .begin()) {
      return call.returns(
          super.start(kind, in, inCounts, inOffsets, out, outCounts, outOffsets, op, root));
    }
  }

  @Override
  Supplier<Request> prepare(
      Collective kind,
      Data in,
      long @Nullable [] inCounts,
      long @Nullable [] inOffsets,
      Data out,
      long @Nullable [] outCounts,
      long @Nullable [] outOffsets,
      @Nullable Op op,
      int root) {
    if (!scope.observes()) {
      return super.prepare(kind, in, inCounts, inOffsets, out, outCounts, outOffsets, op, root);
    }
    Supplier<Request> starter;
    UserCall.Setup setup = new UserCall.Setup();
    try (UserCall call =
        describe(Form.PREPARED, kind, in, inCounts, inOffsets, out, outCounts, outOffsets, op, root)
            .of(setup)
            .begin()) {
      starter = super.prepare(kind, in, inCounts, inOffsets, out, outCounts, outOffsets, op, root);
      call.returns();
    }
    // The program may change its arrays once the request is set up.
    Operand input = new Operand((View) in, inCounts, inOffsets);
    Operand output = new Operand((View) out, outCounts, outOffsets);
    return () -> {
      if (!scope.observes()) {
        return starter.get();
      }
      UserCall call =
          describe(
              Form.STARTED,
              kind,
              in,
              input.counts,
              input.offsets,
              out,
              output.counts,
              output.offsets,
              op,
              root);
      try (var _ = call.of(setup).begin()) {
        return call.returns(starter.get());
      }
    };
  }

  private UserCall describe(
      Form form,
      Collective kind,
      Data in,
      long @Nullable [] inCounts,
      long @Nullable [] inOffsets,
      Data out,
      long @Nullable [] outCounts,
      long @Nullable [] outOffsets,
      @Nullable Op op,
      int root) {
    UserCall call = scope.call(UserCall.Kind.COLLECTIVE, form, nameOf(form, kind));
    call.sent = in;
    call.received = out;
    CollectiveArguments arguments = call.collective;
    arguments.kind = kind;
    arguments.among = among;
    arguments.op = op;
    arguments.root = root;
    arguments.inCounts = inCounts;
    arguments.inOffsets = inOffsets;
    arguments.outCounts = outCounts;
    arguments.outOffsets = outOffsets;

    return call;
  }

  @SuppressWarnings("EnumOrdinal") // Indices into a table that never leaves this class.
  private String nameOf(Form form, Collective kind) {
    String[] row = names[form.ordinal()];
    String name = row[kind.ordinal()];
    if (name == null) {
      name = spell(form, kind).intern();
      row[kind.ordinal()] = name;
    }
    return name;
  }

  private String spell(Form form, Collective kind) {
    StringBuilder name = new StringBuilder(among == Among.NEIGHBORS ? "Topology." : "");
    name.append(
        switch (form) {
          case BLOCKING -> "";
          case STARTED -> "nonblocking.";
          case PREPARED -> "persistent.";
        });
    name.append(kind);
    for (int dash; (dash = name.indexOf("-")) >= 0; ) {
      name.deleteCharAt(dash).setCharAt(dash, Character.toUpperCase(name.charAt(dash)));
    }
    return name.toString();
  }
}
