package mpi;

/** Kept for programs that set one. As in MPJ Express, errors are always thrown. */
public final class Errhandler {
  Errhandler() {}
}
