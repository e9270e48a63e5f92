package jmpi.internal.profile;

/** The count, bytes and time of some calls. They are fractions where samples stand for several. */
final class Tally {
  double count;
  double bytes;
  double nanos;

  void add(double weight, long callBytes, long callNanos) {
    count += weight;
    bytes += weight * callBytes;
    nanos += weight * callNanos;
  }

  void add(Tally other) {
    count += other.count;
    bytes += other.bytes;
    nanos += other.nanos;
  }
}
