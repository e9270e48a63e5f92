package jmpi.internal.micro;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jmpi.internal.text.Arguments;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Numbers;

/** micro's command line, with its groups and sweeps spelled out as figures. */
record Options(
    List<Figure> figures,
    double seconds,
    double warmUp,
    boolean onHeap,
    boolean sweep,
    boolean help) {
  static final String USAGE =
      """
      usage: jmpirun -np N micro [OPTION...] [FIGURE...]
             jmpirun -np 2 micro --limits      a bare cache line, socket, copy and STREAM, on one host
             jmpirun -np 1 micro --matching    a message's cost while 10 or 10,000 others wait
             jmpirun -np 2 micro --first CALL  the first 1,000, 10,000 and 100,000 calls on one value:
                                               pingpong barrier broadcast reduce allreduce gather
                                               allgather alltoall, or ring for a bare round trip
        FIGURE     an operation at a size in bytes, such as pingpong_8 or allreduce_1M;
                   an operation alone, for all sizes; or one of these groups:
                   standard (nine figures; the default), collectives, all,
                   cold (the mean of the first 1,000 messages, with no warm-up)
        operations pingpong stream exchange fanout fanin barrier broadcast reduce allreduce
                   reducescatter scan exscan gather scatter allgather alltoall
                   gatherv scatterv allgatherv alltoallv; within a rank: copy combine
        --sweep    print tables with percentiles, bandwidth and message rate (default figures: all)
        --sizes    MIN:MAX[:FACTOR], for an operation named alone (default: 1:4M:2)
        --memory   heap (arrays; the default) or library (from Mpi.allocate)
        --seconds  time for each figure, warm-up included (default: 0.625; with --sweep, 0.15)
        --warm-up  further seconds before each operation's first figure (0; with --sweep, 1)
      """;

  private static final int MAX_BUFFER_BYTES = 1 << 30;
  private static final List<String> STANDARD =
      List.of(
          "pingpong_8",
          "pingpong_1024",
          "pingpong_65536",
          "pingpong_4194304",
          "stream_8",
          "barrier_0",
          "allreduce_8",
          "allreduce_1048576",
          "alltoall_16384");

  /** Throws a {@link CommandException} for a wrong call. */
  static Options parse(String[] args, int ranks) {
    Arguments arguments = new Arguments(List.of(args));
    if (arguments.flag("--help", "-h")) {
      return new Options(List.of(), 0, 0, true, false, true);
    }
    boolean sweep = arguments.flag("--sweep");
    List<Integer> sizes = sizes(arguments.text("1:4M", "--sizes"));
    double seconds = arguments.real(sweep ? 0.15 : 0.625, "--seconds");
    require(seconds >= 0.001 && seconds <= 600, "--seconds must be from 0.001 to 600");
    double warmUp = arguments.real(sweep ? 1 : 0, "--warm-up");
    require(warmUp >= 0 && warmUp <= 600, "--warm-up must be from 0 to 600");
    String memory = arguments.text("heap", "--memory");
    require(memory.matches("heap|library"), "--memory takes heap or library, not '" + memory + "'");
    List<String> named = arguments.rest();
    List<String> words = named.isEmpty() ? List.of(sweep ? "all" : "standard") : named;
    List<Figure> figures =
        words.stream()
            .flatMap(word -> figures(word.toLowerCase(Locale.ROOT), sizes))
            .distinct()
            .sorted(Comparator.comparing(figure -> figure.operation() != Operation.COLD))
            .toList();
    require(!figures.isEmpty(), "no size fits these operations: reductions take whole doubles");
    require(ranks > 1, "needs 2 ranks or more: jmpirun -np 2 micro");
    for (Figure figure : figures) {
      long buffer = figure.operation().largestBuffer(figure.bytes(), ranks);
      require(
          buffer <= MAX_BUFFER_BYTES, figure.name() + " needs a buffer above the limit of 1 GiB");
      require(
          2 * buffer < 0.8 * Runtime.getRuntime().maxMemory(),
          figure.name() + " needs two buffers of " + (buffer >> 20) + " MiB: raise -J-Xmx");
    }
    return new Options(figures, seconds, warmUp, memory.equals("heap"), sweep, false);
  }

  /** Whether no figure of the same operation comes right after this one. */
  boolean endsItsOperation(Figure figure) {
    int next = figures.indexOf(figure) + 1;
    return next == figures.size() || figures.get(next).operation() != figure.operation();
  }

  private static Stream<Figure> figures(String word, List<Integer> sizes) {
    Stream<Operation> warm = Arrays.stream(Operation.values()).filter(o -> o != Operation.COLD);
    return switch (word) {
      case "standard" -> STANDARD.stream().flatMap(name -> figures(name, sizes));
      case "all" ->
          warm.filter(Operation::isWarmTraffic).flatMap(operation -> sweep(operation, sizes));
      case "collectives" -> warm.filter(Operation::isCollective).flatMap(o -> sweep(o, sizes));
      case "cold" -> Stream.of(new Figure(Operation.COLD, 8));
      default -> {
        String[] parts = word.split("_", 2);
        Operation operation =
            warm.filter(each -> each.label().equals(parts[0]))
                .findAny()
                .orElseThrow(
                    () ->
                        CommandException.badInput(
                            "'" + word + "' is no figure or option; see micro --help"));
        if (parts.length == 1) {
          yield sweep(operation, sizes);
        }
        int bytes = bytes(parts[1]);
        require(bytes % operation.elementBytes() == 0, word + " is not a whole number of doubles");
        yield Stream.of(new Figure(operation, bytes));
      }
    };
  }

  private static Stream<Figure> sweep(Operation operation, List<Integer> sizes) {
    return (operation == Operation.BARRIER ? Stream.of(0) : sizes.stream())
        .filter(bytes -> bytes % operation.elementBytes() == 0)
        .map(bytes -> new Figure(operation, bytes));
  }

  private static List<Integer> sizes(String range) {
    String[] parts = range.split(":", -1);
    String form = "--sizes takes MIN:MAX or MIN:MAX:FACTOR, such as 1:64M:4, not '" + range + "'";
    require(parts.length == 2 || parts.length == 3, form);
    int least = bytes(parts[0]);
    int most = bytes(parts[1]);
    long factor = parts.length == 3 ? bytes(parts[2]) : 2;
    require(least <= most && factor > 1, form);
    return IntStream.iterate(
            least, size -> size <= most, size -> Math.clamp(size * factor, 1, Integer.MAX_VALUE))
        .boxed()
        .toList();
  }

  private static int bytes(String text) {
    long bytes = Numbers.bytes(text, "a message's length");
    require(bytes <= MAX_BUFFER_BYTES, "the size " + text + " is above the limit of 1 GiB");
    return (int) bytes;
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw CommandException.badInput(message);
    }
  }
}
