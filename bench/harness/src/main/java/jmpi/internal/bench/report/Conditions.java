package jmpi.internal.bench.report;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jmpi.internal.bench.results.Experiment;
import jmpi.internal.bench.results.Fact;
import jmpi.internal.bench.results.Run;
import jmpi.internal.text.Text;

/** Sentences on what each environment ran on, and how it was timed, as far as its runs say. */
final class Conditions {
  private Conditions() {}

  static List<String> of(List<Run> runs) {
    Set<String> sentences = new LinkedHashSet<>();
    Summary.groups(runs, run -> run.point().environment())
        .forEach(
            (environment, here) -> {
              here.stream()
                  .map(Run::experiment)
                  .distinct()
                  .map(Conditions::platform)
                  .filter(text -> !text.isEmpty())
                  .forEach(text -> sentences.add(environment + ": " + text + "."));
              methods(here).forEach(text -> sentences.add(environment + ": " + text + "."));
            });
    return List.copyOf(sentences);
  }

  private static String platform(Experiment experiment) {
    return Stream.of(Fact.HARDWARE, Fact.JVM, Fact.VERSION, Fact.IMAGE, Fact.JMPIRUN)
        .filter(fact -> !experiment.get(fact).isEmpty())
        .map(
            fact ->
                (fact == Fact.IMAGE || fact == Fact.JMPIRUN ? fact.column() + " " : "")
                    + experiment.get(fact))
        .collect(Collectors.joining("; "));
  }

  private static List<String> methods(List<Run> runs) {
    List<String> clauses = new ArrayList<>();
    Summary.groups(
            runs.stream().filter(run -> !run.failed()).toList(), run -> run.fact(Fact.METHOD))
        .forEach(
            (method, alike) -> {
              List<String> apps = alike.stream().map(run -> run.point().app()).distinct().toList();
              if (!method.isEmpty()) {
                clauses.add(Text.list(apps) + " timed by " + method);
              }
            });
    return clauses;
  }
}
