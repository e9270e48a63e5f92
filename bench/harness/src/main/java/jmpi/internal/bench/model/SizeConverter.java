package jmpi.internal.bench.model;

import jmpi.internal.text.Numbers;
import picocli.CommandLine.ITypeConverter;

/** Reads a whole number, in which K, M and G stand for powers of 1,024. */
final class SizeConverter implements ITypeConverter<Long> {
  @Override
  public Long convert(String text) {
    return parse(text);
  }

  static long parse(String text) {
    return Numbers.bytes(text.strip(), "the value");
  }
}
