package jmpi.examples;

import static java.util.stream.Collectors.toMap;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import jmpi.Codec;
import jmpi.Communicator;
import jmpi.Mpi;
import jmpi.ParallelFile;
import jmpi.TypeToken;

/** Each rank counts the words in its share of a file's lines, and the counts are merged. */
public final class WordCount {
  private static final Pattern WORD = Pattern.compile("\\p{L}+");
  private static final Codec<Map<String, Long>> COUNTS = Codec.of(new TypeToken<>() {});

  private WordCount() {}

  public static void main(String[] args) {
    if (args.length != 1) {
      System.err.println("usage: WordCount FILE");
      System.exit(2);
    }
    try (Mpi mpi = Mpi.init()) {
      Path file = Path.of(args[0]);
      Map<String, Long> all =
          mpi.world().reduce(count(mpi.world(), file), COUNTS, WordCount::add, 0);

      if (all != null) {
        if (!all.equals(count(mpi.self(), file))) {
          throw new AssertionError("one rank alone counts otherwise");
        }
        all.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .limit(10)
            .forEach(word -> System.out.println(word.getValue() + " " + word.getKey()));
      }
    }
  }

  private static Map<String, Long> count(Communicator ranks, Path file) {
    return ParallelFile.lines(ranks, file)
        .flatMap(line -> WORD.matcher(line.toLowerCase(Locale.ROOT)).results())
        .collect(toMap(MatchResult::group, _ -> 1L, Long::sum));
  }

  private static Map<String, Long> add(Map<String, Long> left, Map<String, Long> right) {
    right.forEach((word, count) -> left.merge(word, count, Long::sum));
    return left;
  }
}
