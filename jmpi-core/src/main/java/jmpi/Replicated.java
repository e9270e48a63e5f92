package jmpi;

/** A value of a {@link Malleable} job that every rank holds, such as the step or the time. */
public interface Replicated<T> {
  /** This rank's value. A safe point that restores or resizes the job replaces the object. */
  T get();

  /** Changes this rank's value, and sends nothing: every rank is to set the same. */
  void set(T value);
}
