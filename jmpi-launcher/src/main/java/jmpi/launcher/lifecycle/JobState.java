package jmpi.launcher.lifecycle;

/** How far a job has come. It only moves down this list. */
public enum JobState {
  /** Its first ranks have yet to get through init. A job that uses no MPI never does. */
  STARTING,
  RUNNING,
  /** Every rank has closed the library or is gone, and the ranks have been told so. */
  FINISHING,
  /** It has failed or been interrupted, and its agents are ending their ranks. */
  STOPPING,
  /** Every agent has ended, or been given up. */
  ENDED;

  /** Whether the job is past any change of its ranks or its failure. */
  public boolean isOver() {
    return this == STOPPING || this == ENDED;
  }
}
