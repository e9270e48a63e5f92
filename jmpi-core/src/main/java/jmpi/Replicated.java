package jmpi;

import jmpi.internal.state.ValueItem;

/** A value of a {@link Malleable} job that every rank holds, such as the step or the time. */
public sealed interface Replicated<T> permits ValueItem {
  /** This rank's value. A safe point that restores or resizes the job replaces the object. */
  T get();

  /** Changes this rank's value, and sends nothing: every rank is to set the same. */
  void set(T value);
}
