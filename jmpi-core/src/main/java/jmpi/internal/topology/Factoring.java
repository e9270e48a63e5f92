package jmpi.internal.topology;

import java.util.Arrays;
import java.util.stream.IntStream;
import jmpi.CartesianTopology;
import jmpi.MpiException;
import jmpi.MpiException.Kind;

/** Cuts a number of ranks into a grid. */
public final class Factoring {
  private Factoring() {}

  /** See {@link CartesianTopology#balance}. */
  public static int[] balance(int ranks, int[] dimensions) {
    int rest = ranks;
    int free = 0;
    for (int length : dimensions) {
      if (length == 0) {
        free++;
      } else {
        rest = length > 0 && rest % length == 0 ? rest / length : 0;
      }
    }
    int[] factors = new int[free];
    if (rest < 1 || !factor(rest, rest, divisorsOf(rest), factors, 0)) {
      throw new MpiException(
          Kind.ARGUMENT,
          "no grid of " + ranks + " ranks has the dimensions " + Arrays.toString(dimensions));
    }
    int[] balanced = dimensions.clone();
    for (int i = 0, next = 0; i < balanced.length; i++) {
      if (balanced[i] == 0) {
        balanced[i] = factors[next++];
      }
    }
    return balanced;
  }

  /**
   * Fills in the factors from {@code index} on, each as small as will leave none larger after it.
   */
  private static boolean factor(int product, int limit, int[] divisors, int[] factors, int index) {
    if (product == 1 || index == factors.length) {
      Arrays.fill(factors, index, factors.length, 1);
      return product == 1;
    }
    for (int divisor : divisors) {
      if (divisor <= limit
          && product % divisor == 0
          && Math.pow(divisor, factors.length - index) >= product
          && factor(product / divisor, divisor, divisors, factors, index + 1)) {
        factors[index] = divisor;
        return true;
      }
    }
    return false;
  }

  private static int[] divisorsOf(int number) {
    return IntStream.rangeClosed(1, (int) Math.sqrt(number))
        .filter(divisor -> number % divisor == 0)
        .flatMap(divisor -> IntStream.of(divisor, number / divisor))
        .sorted()
        .toArray();
  }
}
