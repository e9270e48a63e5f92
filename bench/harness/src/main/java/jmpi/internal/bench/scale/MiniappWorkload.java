package jmpi.internal.bench.scale;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import jmpi.internal.bench.BenchException;
import jmpi.internal.bench.launch.Invocation;

/**
 * A bundled application, timed as it times itself.
 *
 * @param arguments the user's, which may make it another problem than the built-in one
 */
record MiniappWorkload(Miniapp app, Map<Mode, Size> sizes, int steps, List<String> arguments)
    implements Workload {

  static MiniappWorkload standard(Miniapp app) {
    return new MiniappWorkload(app, Map.of(), app.defaultSteps(), List.of());
  }

  MiniappWorkload withSize(Size size) {
    Size shaped = app.shaped(size);
    return new MiniappWorkload(
        app, Map.of(Mode.STRONG, shaped, Mode.WEAK, shaped), steps, arguments);
  }

  @Override
  public String name() {
    return app.label();
  }

  @Override
  public List<Mode> usualModes() {
    return List.of(Mode.values());
  }

  @Override
  public Job job(Mode mode, int ranks, double factor, Site site) {
    Size size = sizes.getOrDefault(mode, app.defaultSize()).times(factor, app.shortestSide());
    List<String> options = new ArrayList<>(List.of("-np", Integer.toString(ranks)));
    if (arguments.isEmpty()) {
      // A miniapp would take up a deck that happens to lie in the working folder.
      site.emptyFolder().ifPresent(folder -> options.addAll(List.of("-wdir", folder.toString())));
    }
    List<String> program = new ArrayList<>(List.of(app.label()));
    program.addAll(app.arguments(size, steps));
    program.addAll(arguments);
    program.addAll(List.of("--json", "-"));
    return new MiniappJob(
        this,
        size,
        ranks,
        site.jmpirun().invocation(site.jmpirun().command(options, program), site.limit()));
  }

  private record MiniappJob(
      MiniappWorkload workload, Size problem, int ranks, Invocation invocation) implements Job {
    @Override
    public String size() {
      String steps = workload.steps > 0 ? ", " + workload.steps + " steps" : "";
      String arguments =
          workload.arguments.isEmpty() ? "" : ", " + String.join(" ", workload.arguments);
      return problem + steps + arguments;
    }

    @Override
    public List<String> command() {
      return invocation.command();
    }

    @Override
    public Result run(Optional<String> reference) {
      AtomicReference<String> json = new AtomicReference<>("");
      Invocation.Outcome outcome =
          invocation.run(
              line -> json.updateAndGet(last -> line.startsWith("{") ? line : last), _ -> {});
      if (!outcome.succeeded()) {
        return Result.failed(outcome.failure());
      }
      try {
        Figures figures = Figures.ofJson(String.valueOf(json.get()));
        figures.expect("ranks", ranks, 0);
        if (workload.arguments.isEmpty()) {
          workload.app.checkAlone(figures, problem, workload.steps);
        }
        reference.ifPresent(
            text -> workload.app.checkAgainst(figures, Figures.ofStored(text), workload.steps));
        return new Result(figures.get("seconds"), figures.stored());
      } catch (BenchException wrong) {
        return Result.failed(String.valueOf(wrong.getMessage()));
      }
    }
  }
}
