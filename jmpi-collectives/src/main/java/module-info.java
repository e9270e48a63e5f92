/** Collective algorithms as pure schedules, for the library's own use. */
@SuppressWarnings("module") // The library is built after this.
module jmpi.collectives {
  requires static org.jspecify;

  exports jmpi.internal.schedule to
      jmpi;
  exports jmpi.internal.schedule.algorithm to
      jmpi;
}
