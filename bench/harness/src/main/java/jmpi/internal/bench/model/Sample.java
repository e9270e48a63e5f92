package jmpi.internal.bench.model;

import jmpi.internal.text.Text;

/**
 * One measured time of one of micro's operations.
 *
 * @param ranks all on one host, or one on each, as the link says
 */
record Sample(Link link, Pattern pattern, int ranks, long bytes, double microseconds) {

  Sample taking(double other) {
    return new Sample(link, pattern, ranks, bytes, other);
  }

  /** What lies between two ranks. */
  enum Link {
    HOST,
    NETWORK
  }

  /** What is fitted, named as micro names it: messages, work within one rank, and collectives. */
  enum Pattern {
    PINGPONG,
    EXCHANGE,
    FANOUT,
    FANIN,
    COPY,
    COMBINE,
    BARRIER,
    BROADCAST,
    REDUCE,
    ALLREDUCE,
    REDUCESCATTER,
    SCAN,
    EXSCAN,
    GATHER,
    SCATTER,
    ALLGATHER,
    ALLTOALL;

    String label() {
      return Text.lower(name());
    }

    boolean isCollective() {
      return compareTo(BARRIER) >= 0;
    }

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
