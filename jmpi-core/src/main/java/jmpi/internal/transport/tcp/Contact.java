package jmpi.internal.transport.tcp;

import java.net.InetAddress;
import java.util.List;

/**
 * Whom a link leads to.
 *
 * @param number the peer's id in its own job
 * @param secret what both ends of a connection must prove
 * @param addresses where to try if the peer listens on all of its own
 */
@SuppressWarnings("ArrayRecordComponent") // Contacts are never compared.
record Contact(int number, byte[] secret, String hostName, List<InetAddress> addresses) {}
