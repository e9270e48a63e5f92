package jmpi.internal.malleable;

/** How far a job has come. It travels with the state, to new ranks and into checkpoints. */
final class Progress {
  /** The safe points after the job's first. */
  long safePoints;

  int resizes;
}
