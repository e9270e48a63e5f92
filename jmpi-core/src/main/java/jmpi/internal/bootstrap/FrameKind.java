package jmpi.internal.bootstrap;

/**
 * What a control frame says. A rank talks to its agent and the agent to jmpirun; most frames pass
 * through the agent unchanged. All three come from one build, so the numbering is not kept.
 */
public enum FrameKind {
  /** From a rank: it has called init. The folders where it may leave shared-memory files. */
  JOIN,
  /** To a rank: the {@link JobDescription}. */
  WELCOME,
  /** From a rank: its card for the current exchange. */
  CARD,
  /** To every rank: all cards of an exchange. */
  CARDS,
  /** From a rank: text for the user. */
  NOTICE,
  /** From a rank: a status, a reason, details, and whether a peer's failure may be the cause. */
  ABORT,
  /** From a rank: it has closed the library. */
  CLOSED,
  /** To every rank: all have closed. */
  ALL_CLOSED,
  /** Bytes of a rank's standard output. */
  OUT,
  /** Bytes of a rank's standard error. */
  ERR,
  /** From an agent: a rank that has not closed is on its way out; its status follows. */
  LEFT,
  /** A rank has ended: its status, and whether the agent ended it. */
  EXITED,
  /** To an agent: what to run. */
  START,
  /** From an agent: the addresses at which it may be reached. */
  ADDRESSES,
  /** To every agent: the addresses of all. */
  PEERS,
  /** From an agent: which addresses of the others it reached, and facts about its host. */
  SURVEYED,
  /** To every agent: all have surveyed, so ranks may be welcomed. */
  GO,
  /** To rank 0's agent: bytes of standard input, or none at its end. */
  INPUT,
  /** From rank 0's agent: ready for more input. */
  INPUT_TAKEN,
  /** From an agent: why it cannot run its ranks. */
  FAILED,
  /** To an agent: end all ranks now. */
  STOP,
  /** From an agent: its ranks have ended and all their output has been sent. */
  DONE,
  /** Between jmpirun and an agent: still alive. */
  HEARTBEAT
}
