package jmpi.internal.bench.results;

/** What a run's value is measured in. */
public enum Unit {
  SECONDS("s"),
  MICROSECONDS("us"),
  MEGABYTES_PER_SECOND("MB/s");

  private final String symbol;

  Unit(String symbol) {
    this.symbol = symbol;
  }

  /** As written in files and tables. */
  public String symbol() {
    return symbol;
  }

  /** Whether more is better. */
  public boolean isThroughput() {
    return this == MEGABYTES_PER_SECOND;
  }
}
