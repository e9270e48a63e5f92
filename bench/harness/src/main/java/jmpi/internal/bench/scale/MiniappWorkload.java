package jmpi.internal.bench.scale;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jmpi.internal.bench.launch.Invocation;
import jmpi.internal.bench.results.Fact;
import jmpi.internal.bench.results.Measure;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/**
 * A bundled application, timed as it times itself.
 *
 * @param arguments the user's, which may make it another problem than the built-in one
 */
record MiniappWorkload(Miniapp app, Sizes sizes, int steps, List<String> arguments)
    implements Workload {
  private static final Pattern SETS_SIZE = Pattern.compile("--?(n[xyz]|size)(=.*)?");

  @Override
  public String name() {
    return app.label();
  }

  @Override
  public Workload with(Sizes other, List<String> more) {
    return new MiniappWorkload(
        app, other, steps, Stream.concat(arguments.stream(), more.stream()).toList());
  }

  @Override
  public boolean startsItsOwnRanks() {
    return false;
  }

  @Override
  public List<Mode> modes(List<Mode> named) {
    return named.isEmpty() ? List.of(Mode.values()) : named;
  }

  @Override
  public Job job(Mode mode, int ranks, double scale, double growth, Site site) {
    Size size = app.resized(app.shaped(sizes.of(mode).orElse(app.defaultSize())), scale, Axis.ALL);
    if (mode == Mode.WEAK) {
      if (arguments.stream().anyMatch(SETS_SIZE.asMatchPredicate())) {
        throw CommandException.badInput(
            "an --argument fixes the size of %s, which a weak series must grow; use --size",
            name());
      }
      size = app.resized(size, growth, sizes.growingAxes());
    }
    List<String> options = new ArrayList<>(List.of("-np", Integer.toString(ranks)));
    if (arguments.isEmpty()) {
      // A miniapp would take up a deck that happens to lie in the working folder.
      site.emptyFolder().ifPresent(folder -> options.addAll(List.of("-wdir", folder.toString())));
    }
    List<String> program = new ArrayList<>(List.of(app.label()));
    program.addAll(app.arguments(size, steps));
    if (app == Miniapp.MINIXYCE && arguments.stream().noneMatch(w -> w.startsWith("--output"))) {
      program.add("--no-output");
    }
    program.addAll(arguments);
    program.addAll(site.environment().cold() ? List.of() : List.of("--warm-up"));
    program.addAll(List.of("--json", "-"));
    return new MiniappJob(this, size, ranks, program, options, site);
  }

  private record MiniappJob(
      MiniappWorkload workload,
      Size problem,
      int ranks,
      List<String> program,
      List<String> options,
      Site site)
      implements Job {
    @Override
    public Map<Fact, String> facts() {
      String steps = workload.steps > 0 ? ", " + workload.steps + " steps" : "";
      String arguments =
          workload.arguments.isEmpty() ? "" : ", " + String.join(" ", workload.arguments);
      String warmth =
          site.environment().cold() ? "with no warm-up" : "after a warm-up in the same JVMs";
      return Map.of(
          Fact.SIZE,
          problem + steps + arguments,
          Fact.METHOD,
          "the built-in timer, " + warmth,
          Fact.COMMAND,
          Text.shellWords(program),
          Fact.CHECKSUM,
          ProgramFiles.checksumOfInputs(workload.arguments));
    }

    @Override
    public List<String> command() {
      return site.jmpirun().command(options, program);
    }

    @Override
    public Result run(Optional<String> reference, Consumer<String> output) {
      AtomicReference<String> json = new AtomicReference<>("");
      Invocation.Outcome outcome =
          site.jmpirun()
              .invocation(command(), site.limit())
              .run(
                  output.andThen(
                      line -> json.updateAndGet(last -> line.startsWith("{") ? line : last)),
                  output);
      if (!outcome.succeeded()) {
        return Result.failed(outcome.failure());
      }
      try {
        return checked(Figures.ofJson(String.valueOf(json.get())), reference, outcome.seconds());
      } catch (CommandException wrong) {
        return Result.failed(String.valueOf(wrong.getMessage()));
      }
    }

    private Result checked(Figures figures, Optional<String> reference, double wallSeconds) {
      figures.expect("ranks", ranks, 0);
      if (workload.arguments.isEmpty()) {
        workload.app.checkAlone(figures, problem, workload.steps);
      }
      reference.ifPresent(
          text -> workload.app.checkAgainst(figures, Figures.ofStored(text), workload.steps));
      return new Result(
          figures.get("seconds"),
          figures.stored(),
          Map.of(
              Measure.WALL_SECONDS, wallSeconds,
              Measure.SOLVER_SECONDS,
                  figures.values().getOrDefault(Figures.SOLVER_SECONDS, Double.NaN),
              Measure.WORK, workload.app.work(figures, problem)));
    }
  }
}
