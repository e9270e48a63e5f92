package jmpi.miniapps.common;

import jmpi.internal.text.CommandException;

/** A failure that every rank knows of, and that one of them is to print. */
final class AgreedFailure extends CommandException {
  private static final long serialVersionUID = 1;

  private final int reporter;

  AgreedFailure(int status, String message, int reporter) {
    super(status, message);
    this.reporter = reporter;
  }

  int reporter() {
    return reporter;
  }
}
