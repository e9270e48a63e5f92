package jmpi.internal.bench.model;

import java.util.EmptyStackException;
import java.util.function.DoubleBinaryOperator;
import jmpi.internal.cli.TomlSection;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import net.objecthunter.exp4j.Expression;
import net.objecthunter.exp4j.ExpressionBuilder;
import net.objecthunter.exp4j.function.Function;

/** A key's arithmetic on the problem's size {@code n} and the rank count {@code p}. */
record Formula(TomlSection table, String key, Expression expression) {
  private static final Function MIN = ofTwo("min", Math::min);
  private static final Function MAX = ofTwo("max", Math::max);

  private static Function ofTwo(String name, DoubleBinaryOperator operator) {
    return new Function(name, 2) {
      @Override
      public double apply(double... arguments) {
        return operator.applyAsDouble(arguments[0], arguments[1]);
      }
    };
  }

  static Formula of(TomlSection table, String key, String otherwise) {
    String text = table.text(key).orElse(otherwise);
    try {
      Expression expression =
          new ExpressionBuilder(Text.key(text)).variables("n", "p").functions(MIN, MAX).build();
      if (expression.validate(false).isValid()) {
        return new Formula(table, key, expression);
      }
    } catch (IllegalArgumentException | EmptyStackException e) {
      // The library's words name its own tokens and positions, so ours follow instead.
    }
    throw table.problem(key, key + " '" + text + "' is no formula of n and p, such as 8*n/sqrt(p)");
  }

  double at(long size, int ranks) {
    double value;
    try {
      value = expression.setVariable("n", (double) size).setVariable("p", ranks).evaluate();
    } catch (ArithmeticException | IllegalArgumentException | EmptyStackException e) {
      value = Double.NaN;
    }
    if (!(value >= 0 && value < 1e30)) {
      throw wrong(value, size, ranks, "a number from 0");
    }
    return value;
  }

  /** The value as a count of ranks. */
  int ranksAt(long size, int ranks) {
    double value = at(size, ranks);
    if (Math.abs(value - Math.rint(value)) > 1e-6 || value < 0.5 || value > ranks + 0.5) {
      throw wrong(value, size, ranks, "a whole number from 1 to p");
    }
    return (int) Math.rint(value);
  }

  private CommandException wrong(double value, long size, int ranks, String wanted) {
    return table.problem(
        key,
        Text.format(
            "%s is %.4g at n = %d and p = %d, and must be %s", key, value, size, ranks, wanted));
  }
}
