package jmpi.internal.bench.model;

/**
 * One measured time of one of micro's operations.
 *
 * @param ranks all on one host, or one on each, as the link says
 */
record Sample(Link link, Pattern pattern, int ranks, long bytes, double microseconds) {

  /** What lies between two ranks. */
  enum Link {
    HOST,
    NETWORK
  }

  /** What is fitted, named as micro names it. The last two are work within one rank. */
  enum Pattern {
    PINGPONG,
    EXCHANGE,
    FANOUT,
    FANIN,
    COPY,
    COMBINE;

    boolean isLocal() {
      return this == COPY || this == COMBINE;
    }

    /** Whether one rank serves all others in turn. */
    boolean isFan() {
      return this == FANOUT || this == FANIN;
    }

    /** What the cost grows in proportion to, from 0 at two ranks. */
    double growth(int ranks) {
      return isFan() ? ranks - 2 : Math.log(ranks / 2.0) / Math.log(2);
    }
  }
}
