package jmpi.internal.bootstrap;

import jmpi.internal.control.JobDescription;
import jmpi.internal.control.ResizeOffer;
import jmpi.internal.control.World;

/**
 * What a control frame says. A rank talks to its agent and the agent to jmpirun; most frames pass
 * through the agent unchanged. All three come from one build, so the numbering is not kept.
 */
public enum FrameKind {
  /** From a rank: it has called init. The folders where it may leave shared-memory files. */
  JOIN,
  /** To a rank: the {@link JobDescription} and its own {@link World}. */
  WELCOME,
  /** To a rank: the description of a job that has gained a world. */
  UPDATE,
  /** From a rank: its address for the current exchange. */
  RANK_ADDRESS,
  /** To the world of the frame's rank: all addresses of its exchange. */
  RANK_ADDRESSES,
  /** From a rank: text for the user. */
  NOTICE,
  /**
   * From a rank: a status, a reason, details, whether a peer's failure may be the cause, whether an
   * exception is, and the closed rank that the failed call needed, if any.
   */
  ABORT,
  /** From a rank: it has closed the library. */
  CLOSED,
  /** To every rank: all have closed. Or to one: nobody needs it any more. */
  ALL_CLOSED,
  /** From a rank: a topic, and data for the observer in jmpirun that has it. */
  REPORT,
  /** To a rank: a topic, and a question for its observers. */
  ASK,
  /** Bytes of a rank's standard output. */
  OUT,
  /** Bytes of a rank's standard error. */
  ERR,
  /** From an agent: a rank that has not closed is on its way out; its status follows. */
  LEFT,
  /** A rank has ended: its status, and whether the agent ended it. */
  EXITED,
  /** To an agent: what to run. It comes again for each later world. */
  START,
  /** From an agent: the addresses at which it may be reached. */
  ADDRESSES,
  /** To every agent: the addresses of all. */
  PEERS,
  /** From an agent: which addresses of the others it reached, and facts about its host. */
  SURVEYED,
  /** To every agent: all have surveyed, so ranks may be welcomed. */
  GO,
  /** To a reader's agent: bytes of standard input, or none at its end. */
  INPUT,
  /** From a reader's agent: ready for more input. */
  INPUT_TAKEN,
  /** From an agent: why it cannot run its ranks, or those of the frame's rank's world. */
  FAILED,
  /** To an agent: end all ranks, whose hooks get so many milliseconds. To a rank: end. */
  STOP,
  /** To an agent: the name of a signal to send to its ranks. */
  SIGNAL,
  /** To an agent: kill the frame's rank. The job goes on. */
  DISMISS,
  /** From a rank, as a question: programs to start as a new world. */
  SPAWN,
  /** To a rank: the number of its question, and the answer. */
  ANSWER,
  /** From a rank, as a question: a name and its value. */
  PUBLISH,
  /** From a rank, as a question: a name. */
  UNPUBLISH,
  /** From a rank, as a question: a name. */
  LOOK_UP,
  /** From a rank: an addressee and bytes. To that one: the sender and those bytes. */
  LETTER,
  /** From a rank: a peer that it cannot reach, and why. */
  EXPEL,
  /** From a rank that nobody needs any more: it has closed its connections. */
  RELEASED,
  /** From a rank, at the end: a {@link Leftover}. */
  LEFTOVER,
  /** To ranks: a peer that has left. */
  PEER_LEFT,
  /** To ranks: a peer that has failed, and how. */
  PEER_LOST,
  /** From a rank: it has safe points. Whether it saves checkpoints, and its rules for the size. */
  DECLARE,
  /** From a rank: it has no more safe points. */
  RETIRE,
  /** From a rank, as a question: the size that it would like. */
  REQUEST,
  /** From a newcomer: it waits to be admitted. */
  READY,
  /** To ranks: an {@link ResizeOffer}, or nothing when the last one has ended. */
  OFFER,
  /** From a rank, as a question: the offer that it takes for the job. */
  ACCEPT,
  /** To a newcomer: the accepted offer. */
  ADMIT,
  /** From a rank: the accepted offer that the job gives up. */
  ABANDON,
  /** From a rank: the offer whose size it has taken. */
  RESIZED,
  /** From a rank or an agent: it has had SIGTERM, and lives on for a checkpoint. */
  TERMINATED,
  /** To ranks: save at the next safe point. */
  SAVE,
  /** From a rank: the checkpoint that was asked for is whole. */
  SAVED,
  /** From an agent: its ranks have ended and all their output has been sent. */
  DONE,
  /** From an agent: the loopback port at which a rank waits for a debugger. */
  DEBUGGER_AWAITED,
  /** From an agent, and then to all: whether a debugger is attached to a rank. */
  DEBUGGER,
  /** To an agent: any bytes. It sends them back, with the time of its host. */
  CLOCK,
  /** Between jmpirun and an agent: still alive. */
  HEARTBEAT
}
