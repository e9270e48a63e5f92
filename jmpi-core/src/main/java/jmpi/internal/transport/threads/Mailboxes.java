package jmpi.internal.transport.threads;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The mailboxes of one job's ranks in this JVM. */
public final class Mailboxes {
  private final Map<Integer, Mailbox> byPeer = new ConcurrentHashMap<>();

  Mailbox of(int peer) {
    return byPeer.computeIfAbsent(peer, _ -> new Mailbox());
  }

  void forget(int peer) {
    byPeer.remove(peer);
  }
}
