package jmpi.internal.bench.scale;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jmpi.internal.bench.launch.Invocation;
import jmpi.internal.bench.launch.Target;
import jmpi.internal.bench.launch.TimedCommand;
import jmpi.internal.bench.results.Fact;
import jmpi.internal.bench.results.Measure;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/** A user's command. Without a size, it is trusted to choose its own problem for a rank count. */
record CommandWorkload(String name, TimedCommand command, Sizes sizes) implements Workload {
  private static final List<String> AXES = List.of("nx", "ny", "nz");

  CommandWorkload {
    if (!sizes.byMode().isEmpty()
        && !command.mentions("size")
        && AXES.stream().noneMatch(command::mentions)) {
      throw CommandException.badInput("%s has a size, but no {size} or {nx} in its command", name);
    }
  }

  @Override
  public Workload with(Sizes other, List<String> arguments) {
    if (!arguments.isEmpty()) {
      throw CommandException.badInput("--argument is for miniapps; put it in %s's command", name);
    }
    return new CommandWorkload(name, command, other);
  }

  @Override
  public boolean startsItsOwnRanks() {
    return command.mentions("ranks");
  }

  @Override
  public List<Mode> modes(List<Mode> named) {
    boolean sized = !sizes.byMode().isEmpty();
    if (named.size() > 1 && !sized && !command.mentions("mode")) {
      throw CommandException.badInput(
          "%s has no size and no {mode}, so its strong and weak runs would be the same; choose one"
              + " --mode",
          name);
    }
    if (!named.isEmpty()) {
      return named;
    }
    return sized ? sizes.byMode().keySet().stream().sorted().toList() : List.of(Mode.STRONG);
  }

  @Override
  public Job job(Mode mode, int ranks, double scale, double growth, Site site) {
    Map<String, String> values = new HashMap<>(Map.of("mode", mode.label()));
    Target target = site.environment().target();
    target.hostfilePath().ifPresent(file -> values.put("hostfile", file.toString()));
    Optional<Size> size = sizes.of(mode).map(base -> base.times(scale, 1));
    if (mode == Mode.WEAK) {
      size = size.map(base -> grown(base, growth));
    }
    if (size.isPresent()) {
      values.put("size", size.get().toString());
      for (int axis = 0; axis < size.get().sides().size(); axis++) {
        values.put(AXES.get(axis), Long.toString(size.get().side(axis)));
      }
    }
    for (String placeholder : List.of("size", "nx", "ny", "nz", "hostfile")) {
      if (command.mentions(placeholder) && !values.containsKey(placeholder)) {
        throw CommandException.badInput(
            "the command of %s has {%s}, but no %s gives it",
            name,
            placeholder,
            placeholder.equals("hostfile") ? "--hostfile" : mode.label() + " size");
      }
    }
    Invocation invocation =
        site.jmpirun().invocation(command.line(site.jmpirun(), ranks, values), site.limit());
    return new CommandJob(command, target, command.filled(ranks, values), size, invocation);
  }

  private Size grown(Size base, double growth) {
    Size size = base.times(growth, 1, sizes.growingAxes());
    boolean isTold =
        command.mentions("size")
            || IntStream.range(0, size.sides().size())
                .anyMatch(
                    axis -> command.mentions(AXES.get(axis)) && size.side(axis) != base.side(axis));
    if (!isTold && !size.sides().equals(base.sides())) {
      throw CommandException.badInput(
          "the weak size of %s grows to %s, but its command has no placeholder for a side that grows; see --grow",
          name, size);
    }
    return size;
  }

  private record CommandJob(
      TimedCommand timed,
      Target target,
      List<String> words,
      Optional<Size> size,
      Invocation invocation)
      implements Job {
    @Override
    public Map<Fact, String> facts() {
      return Map.of(
          Fact.SIZE, size.map(Size::toString).orElse(""),
          Fact.METHOD, timed.method(),
          Fact.COMMAND, Text.shellWords(words),
          Fact.CHECKSUM,
              ProgramFiles.checksum(
                  Stream.concat(target.words().stream(), words.stream()).toList()));
    }

    @Override
    public List<String> command() {
      return invocation.command();
    }

    @Override
    public Result run(Optional<String> reference, Consumer<String> output) {
      TimedCommand.Timing timing = timed.time(invocation, output);
      if (!timing.outcome().succeeded()) {
        return Result.failed(timing.outcome().failure());
      }
      double work = size.map(Size::volume).orElse(Double.NaN);
      return new Result(
          timing.outcome().seconds(),
          "",
          Map.of(Measure.WALL_SECONDS, timing.wallSeconds(), Measure.WORK, work));
    }
  }
}
