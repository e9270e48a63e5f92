package jmpi.internal.bench.scale;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jmpi.internal.bench.launch.Target;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/** What a study runs and where, before the hosts have had a say in rank counts and sizes. */
record Study(List<Variant> variants) {
  /** One workload in one environment, whose label names any values of a sweep. */
  record Variant(Workload workload, Environment environment) {}

  /** A workload is not repeated for the values of a parameter that it never sees. */
  static Study of(List<Recipe> recipes, List<Environment> environments, StudyOptions options) {
    Sweep sweep = Sweep.parse(options.sweeps);
    Set<String> unused = new LinkedHashSet<>(sweep.values().keySet());
    Map<List<String>, Variant> variants = new LinkedHashMap<>();
    for (Recipe recipe : recipes) {
      for (Environment environment : environments) {
        for (Map<String, String> combination : sweep.combinations()) {
          Sweep.Filling filling = new Sweep.Filling(combination);
          Workload workload = recipe.filling().apply(filling);
          // A command that starts its own ranks never sees a value in jmpirun's options.
          Sweep.Filling forJmpirun =
              workload.startsItsOwnRanks() ? new Sweep.Filling(combination) : filling;
          Target target = environment.target().withWordsFilledBy(forJmpirun).filledBy(filling);
          requireOurLauncher(workload, target, options.communication);
          String label = Text.oneLine(filling.label(environment.label()));
          variants.putIfAbsent(
              List.of(workload.name(), label),
              new Variant(workload, new Environment(label, target, environment.cold())));
          unused.removeAll(filling.used());
        }
      }
    }
    if (!unused.isEmpty()) {
      throw CommandException.badInput(
          "nothing that runs has {%1$s} in it for --sweep to fill; write it as in --jmpirun=--transport={%1$s}",
          unused.iterator().next());
    }
    return new Study(List.copyOf(variants.values()));
  }

  private static void requireOurLauncher(Workload workload, Target target, boolean profiled) {
    if (profiled && !target.cluster().isEmpty()) {
      throw CommandException.badInput("--communication cannot fetch profiles from an MpiCluster");
    }
    if (workload.startsItsOwnRanks() && (profiled || !target.image().isEmpty())) {
      throw CommandException.badInput(
          "%s %s, which starts its own ranks; give a program for jmpirun, without {ranks}",
          profiled ? "--communication cannot profile" : "--container cannot hold", workload.name());
    }
  }
}
