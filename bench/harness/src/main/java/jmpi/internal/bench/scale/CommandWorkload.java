package jmpi.internal.bench.scale;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jmpi.internal.bench.BenchException;
import jmpi.internal.bench.launch.Invocation;
import jmpi.internal.bench.launch.TimedCommand;

/** A user's command. Without a size, it is trusted to choose its own problem for a rank count. */
record CommandWorkload(String name, TimedCommand command, Map<Mode, Size> sizes)
    implements Workload {
  private static final List<String> AXES = List.of("nx", "ny", "nz");

  CommandWorkload {
    if (!sizes.isEmpty()
        && !command.mentions("size")
        && AXES.stream().noneMatch(command::mentions)) {
      throw BenchException.badInput("%s has a size, but no {size} or {nx} in its command", name);
    }
  }

  @Override
  public List<Mode> usualModes() {
    return sizes.isEmpty() ? List.of(Mode.STRONG) : sizes.keySet().stream().sorted().toList();
  }

  @Override
  public Job job(Mode mode, int ranks, double factor, Site site) {
    Map<String, String> values = new HashMap<>(Map.of("mode", mode.label()));
    site.hostfile().ifPresent(file -> values.put("hostfile", file.toString()));
    Optional<Size> size = Optional.ofNullable(sizes.get(mode)).map(base -> base.times(factor, 1));
    if (size.isPresent()) {
      values.put("size", size.get().toString());
      for (int axis = 0; axis < size.get().sides().size(); axis++) {
        values.put(AXES.get(axis), Long.toString(size.get().side(axis)));
      }
    }
    for (String placeholder : List.of("size", "nx", "ny", "nz", "hostfile")) {
      if (command.mentions(placeholder) && !values.containsKey(placeholder)) {
        throw BenchException.badInput(
            "the command of %s has {%s}, but no %s gives it",
            name,
            placeholder,
            placeholder.equals("hostfile") ? "--hostfile" : mode.label() + " size");
      }
    }
    Invocation invocation =
        site.jmpirun().invocation(command.line(site.jmpirun(), ranks, values), site.limit());
    return new CommandJob(command, size.map(Size::toString).orElse(""), invocation);
  }

  private record CommandJob(TimedCommand timed, String size, Invocation invocation) implements Job {
    @Override
    public List<String> command() {
      return invocation.command();
    }

    @Override
    public Result run(Optional<String> reference) {
      Invocation.Outcome outcome = timed.time(invocation);
      return outcome.succeeded()
          ? new Result(outcome.seconds(), "")
          : Result.failed(outcome.failure());
    }
  }
}
