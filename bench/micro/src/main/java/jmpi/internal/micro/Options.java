package jmpi.internal.micro;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

  /** Throws {@link IllegalArgumentException} with a message for the user. */
  static Options parse(String[] args, int ranks) {
    List<String> words = new ArrayList<>();
    for (String arg : args) {
      words.addAll(arg.startsWith("--") ? List.of(arg.split("=", 2)) : List.of(arg));
    }
    if (words.contains("--help") || words.contains("-h")) {
      return new Options(List.of(), 0, 0, true, false, true);
    }
    boolean sweep = words.remove("--sweep");
    List<Integer> sizes = sizes(take(words, "--sizes", "1:4M"));
    double seconds = seconds(words, "--seconds", sweep ? "0.15" : "0.625");
    require(seconds >= 0.001, "--seconds must be at least 0.001");
    double warmUp = seconds(words, "--warm-up", sweep ? "1" : "0");
    String memory = take(words, "--memory", "heap");
    require(memory.matches("heap|library"), "--memory takes heap or library, not '" + memory + "'");
    if (words.isEmpty()) {
      words.add(sweep ? "all" : "standard");
    }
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

  private static String take(List<String> words, String option, String otherwise) {
    int index = words.indexOf(option);
    if (index < 0) {
      return otherwise;
    }
    require(index + 1 < words.size(), option + " needs a value");
    words.remove(index);
    return words.remove(index);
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
                        new IllegalArgumentException(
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
    String size = text.toLowerCase(Locale.ROOT);
    require(
        size.matches("\\d{1,10}([km](ib?|b)?)?"), "'" + text + "' is no size such as 8, 16K or 4M");
    long bytes =
        Long.parseLong(size.replaceAll("\\D", ""))
            << (size.contains("k") ? 10 : size.contains("m") ? 20 : 0);
    require(bytes <= MAX_BUFFER_BYTES, "the size " + text + " is above the limit of 1 GiB");
    return (int) bytes;
  }

  private static double seconds(List<String> words, String option, String otherwise) {
    String text = take(words, option, otherwise);
    require(
        text.matches("\\d*\\.?\\d+") && Double.parseDouble(text) <= 600,
        option + " takes up to 600 seconds, not '" + text + "'");
    return Double.parseDouble(text);
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
