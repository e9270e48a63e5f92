package jmpi.internal.comm;

import jmpi.internal.kernel.Link;

/** Wraps each of a rank's links as it is made. */
public interface LinkDecorator {
  Link decorate(int peer, Link link);
}
