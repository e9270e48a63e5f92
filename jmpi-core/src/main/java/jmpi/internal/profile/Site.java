package jmpi.internal.profile;

/** One place in a program from which it makes one kind of call. */
final class Site {
  final Durations durations = new Durations();
  long samples;

  // Worked out anew for each profile.
  Tally estimate = new Tally();
  boolean estimated;
}
