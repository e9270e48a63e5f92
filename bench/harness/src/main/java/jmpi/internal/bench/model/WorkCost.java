package jmpi.internal.bench.model;

import jmpi.internal.text.Text;

/**
 * What one unit of one kind of a program's work takes one rank.
 *
 * @param ranksPerHost that worked at once, and so shared the host's caches and memory
 */
record WorkCost(String program, String kind, int ranksPerHost, double seconds) {
  boolean isOf(String name) {
    return Text.key(program).equals(Text.key(name));
  }
}
