package jmpi.internal.bench.model;

import jmpi.internal.bench.Text;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a whole number, in which K, M and G stand for powers of 1,024. */
final class SizeConverter implements ITypeConverter<Long> {
  @Override
  public Long convert(String text) {
    String size = Text.lower(text.strip());
    if (!size.matches("\\d{1,15}|\\d{1,6}[kmg]")) {
      throw new TypeConversionException("'" + text + "' is no size such as 4000, 16K or 4M");
    }
    int power = "kmg".indexOf(size.charAt(size.length() - 1)) + 1;
    return Long.parseLong(size.replaceAll("\\D", "")) << (10 * power);
  }
}
