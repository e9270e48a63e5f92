package jmpi.internal.bench.model;

import jmpi.internal.bench.BenchException;
import jmpi.internal.bench.Text;
import picocli.CommandLine.ITypeConverter;

/** Reads a whole number, in which K, M and G stand for powers of 1,024. */
final class SizeConverter implements ITypeConverter<Long> {
  @Override
  public Long convert(String text) {
    return parse(text);
  }

  static long parse(String text) {
    String size = Text.lower(text.strip()).replaceFirst("(?<=[kmg])i?b?$", "");
    if (!size.matches("\\d{1,15}|\\d{1,6}[kmg]")) {
      throw BenchException.badInput("'%s' is no size such as 4000, 16K or 4M", text);
    }
    int power = "kmg".indexOf(size.charAt(size.length() - 1)) + 1;
    return Long.parseLong(size.replaceAll("\\D", "")) << (10 * power);
  }
}
