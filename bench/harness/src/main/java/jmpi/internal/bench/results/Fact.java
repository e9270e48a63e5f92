package jmpi.internal.bench.results;

import jmpi.internal.text.Text;

/** A column that says which experiment a run belongs to. */
public enum Fact {
  /** The whole problem, or how much a probe moved. */
  SIZE,
  /** Which clock gave the seconds, and whether the JVMs were warm. */
  METHOD,
  /** The program and its arguments. */
  COMMAND,
  /** Of the program files that the command names. */
  CHECKSUM,
  /** The user's options for jmpirun. */
  JMPIRUN,
  IMAGE,
  HOSTS,
  RANKS_PER_HOST,
  HARDWARE,
  JVM,
  VERSION;

  private final String column = Text.lower(name());

  /** The name in a file's header. */
  public String column() {
    return column;
  }
}
