package jmpi.miniapps.common;

/**
 * The indices from {@code start} up to, but not including, {@code end}.
 *
 * @param start the first index
 * @param end one past the last
 */
public record Range(long start, long end) {
  /** One of {@code parts} even shares of {@code total} indices; the first shares are the longer. */
  public static Range share(long total, int parts, int part) {
    long base = total / parts;
    long longer = total % parts;
    long start = part * base + Math.min(part, longer);
    return new Range(start, start + base + (part < longer ? 1 : 0));
  }

  /** Which {@link #share} holds an index. */
  public static int owner(long total, int parts, long index) {
    long base = total / parts;
    long longer = total % parts;
    long inLonger = longer * (base + 1);
    return (int) (index < inLonger ? index / (base + 1) : longer + (index - inLonger) / base);
  }

  /** The number of indices. */
  public long length() {
    return end - start;
  }

  /** Whether an index is among them. */
  public boolean contains(long index) {
    return index >= start && index < end;
  }
}
