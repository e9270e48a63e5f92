package jmpi.internal.micro;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import jmpi.Communicator;
import jmpi.Mpi;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/** Times messages and collectives, and prints one "figure microseconds" line for each figure. */
final class Micro {
  private static final int COLD_MESSAGES = 1000;

  private Micro() {}

  static void main(String[] args) {
    int status;
    try (Mpi mpi = Mpi.init()) {
      status = run(mpi, args);
    }
    if (status != 0) {
      System.exit(status);
    }
  }

  private static int run(Mpi mpi, String[] args) {
    Communicator world = mpi.world();
    boolean prints = world.rank() == 0;
    if (Arrays.equals(args, new String[] {"--matching"}) && world.size() == 1) {
      Matching.print(world);
      return 0;
    }
    if (Arrays.equals(args, new String[] {"--limits"})
        && world.splitByHost(0).size() == 2
        && world.size() == 2) {
      new Limits(world).print();
      return 0;
    }
    if (args.length == 2
        && args[0].equals("--first")
        && FirstCalls.SUBJECTS.contains(args[1])
        && world.size() == 2) {
      new FirstCalls(world).print(args[1]);
      return 0;
    }
    Options options;
    try {
      options = Options.parse(args, world.size());
    } catch (CommandException e) {
      if (prints) {
        System.err.println("micro: " + e.getMessage());
      }
      // One rank fails for all, so that none is killed before the message is out.
      return prints ? e.status() : 0;
    }
    if (options.help() && prints) {
      System.out.print(Options.USAGE);
    }
    SweepTable table = new SweepTable();
    Set<Operation> warm = EnumSet.of(Operation.COLD);
    for (Figure figure : options.figures()) {
      if (options.warmUp() > 0 && warm.add(figure.operation())) {
        warmUp(mpi, figure.operation(), options);
      }
      Runnable step = figure.operation().prepare(mpi, figure.bytes(), options.onHeap());
      Timer timer = new Timer(world, step, options.seconds());
      double seconds =
          figure.operation() == Operation.COLD
              ? timer.batch(COLD_MESSAGES / 2) / COLD_MESSAGES
              : timer.warmSeconds() / figure.messages();
      String output = Text.format("%s %.4f%n", figure.name(), seconds * 1e6);
      if (options.sweep() && figure.operation() != Operation.COLD) {
        table.add(figure, seconds, timer.singleSteps(seconds * figure.messages()));
        output = options.endsItsOperation(figure) ? table.take() + "\n" : "";
      }
      if (prints) {
        System.out.print(output);
      }
    }
    return 0;
  }

  /** Lets the JIT compiler see the paths of short and of long messages, and finish with both. */
  private static void warmUp(Mpi mpi, Operation operation, Options options) {
    List<Figure> sizes =
        options.figures().stream().filter(f -> f.operation() == operation).toList();
    List<Figure> some =
        List.of(sizes.getFirst(), sizes.get(sizes.size() / 2), sizes.getLast(), sizes.getFirst());
    for (Figure figure : some) {
      new Timer(
              mpi.world(),
              operation.prepare(mpi, figure.bytes(), options.onHeap()),
              options.warmUp() / some.size())
          .warmSeconds();
    }
  }
}
