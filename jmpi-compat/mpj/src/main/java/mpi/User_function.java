package mpi;

/** The body of a user's reduction operator. */
public abstract class User_function {
  /** For subclasses. */
  public User_function() {}

  /** Sets each of {@code count} elements of {@code inout} to {@code in op inout}. */
  public abstract void Call(
      Object in, int inOffset, Object inout, int inoutOffset, int count, Datatype datatype)
      throws MPIException;
}
