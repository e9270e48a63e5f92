package jmpi.internal.bench.scale;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A workload whose placeholders a {@link Sweep} has yet to fill in. */
record Recipe(String name, Function<UnaryOperator<String>, Workload> filling) {
  static Recipe of(Miniapp app) {
    return new Recipe(
        app.label(), _ -> new MiniappWorkload(app, Sizes.NONE, app.defaultSteps(), List.of()));
  }
}
