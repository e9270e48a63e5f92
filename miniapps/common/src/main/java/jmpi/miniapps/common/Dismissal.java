package jmpi.miniapps.common;

/** Ends the program on a rank that a resize has left out. The job goes on without it. */
final class Dismissal extends RuntimeException {
  private static final long serialVersionUID = 1L;
}
