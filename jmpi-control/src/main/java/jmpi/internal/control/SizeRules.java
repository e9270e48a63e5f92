package jmpi.internal.control;

import java.net.ProtocolException;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The sizes that a malleable job may take.
 *
 * @param preferred the most that it takes unasked
 * @param factor each resize multiplies or divides the size by a power of this; 1 allows any size
 */
public record SizeRules(int min, int max, int preferred, int factor) {
  /** The most ranks of one program. */
  public static final int MOST = 100_000;

  /** Rules in which 0 stands for none. */
  public static SizeRules of(int min, int max, int preferred, int factor) {
    return new SizeRules(
        Math.max(min, 1),
        max > 0 ? Math.min(max, MOST) : MOST,
        preferred > 0 ? preferred : MOST,
        Math.max(factor, 1));
  }

  static SizeRules read(FieldReader in) throws ProtocolException {
    return new SizeRules(in.number(), in.number(), in.number(), in.number());
  }

  void write(FieldWriter out) {
    out.number(min).number(max).number(preferred).number(factor);
  }

  /** The user's rules within the program's, which may not work at any other size. */
  public SizeRules within(SizeRules program) {
    int bothMin = Math.max(min, program.min);
    int bothMax = Math.min(max, program.max);
    return new SizeRules(
        bothMin,
        bothMax,
        preferred < MOST ? preferred : program.preferred,
        program.factor > 1 ? program.factor : factor);
  }

  /** The sizes that a job of this size may take, in rising order. */
  private IntStream from(int size) {
    if (factor == 1) {
      return IntStream.rangeClosed(min, max);
    }
    long least = size;
    while (least % factor == 0) {
      least /= factor;
    }
    return LongStream.iterate(least, n -> n <= max, n -> n * factor)
        .mapToInt(n -> (int) n)
        .filter(n -> n >= min);
  }

  /** Why a job of this size may not take the wanted one. */
  public Optional<String> objection(int size, int wanted) {
    if (wanted < min) {
      return Optional.of("its minimum is " + min);
    }
    if (wanted > max) {
      return Optional.of("its maximum is " + max);
    }
    if (from(size).anyMatch(n -> n == wanted)) {
      return Optional.empty();
    }
    String allowed =
        from(size).limit(8).mapToObj(Integer::toString).collect(Collectors.joining(", "));
    return Optional.of(
        "it resizes by a factor of %d, to %s%s"
            .formatted(factor, allowed, from(size).count() > 8 ? ", ..." : ""));
  }

  /** The largest size within the limit that a job of this size may take, or else the smallest. */
  public int fitting(int size, long limit) {
    return from(size).takeWhile(n -> n <= limit).max().orElse(from(size).findFirst().orElse(size));
  }

  /** As in "1-8", or "2+" with no maximum. */
  public String range() {
    return min + (max == MOST ? "+" : "-" + max);
  }
}
