package jmpi.queue.power;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.HexFormat;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Numbers;

/** The magic packet: six bytes of ones, and then the MAC address sixteen times. */
final class WakeOnLan {
  private static final int MAC_BYTES = 6;
  private static final int REPEATS = 16;
  private static final int DISCARD_PORT = 9;

  /** Nothing acknowledges a packet, so one may be lost unnoticed. */
  private static final int COPIES = 3;

  private WakeOnLan() {}

  static void send(String mac, String broadcast) throws IOException {
    byte[] packet = packet(mac);
    try (DatagramSocket socket = new DatagramSocket()) {
      socket.setBroadcast(true);
      for (int i = 0; i < COPIES; i++) {
        socket.send(new DatagramPacket(packet, packet.length, destination(broadcast)));
      }
    }
  }

  static byte[] packet(String mac) {
    String digits = mac.strip().replaceAll("[:.-]", "");
    if (!digits.matches("\\p{XDigit}{12}")) {
      throw CommandException.badInput("'" + mac + "' is no MAC address like 02:00:00:00:00:01");
    }
    byte[] address = HexFormat.of().parseHex(digits);
    byte[] packet = new byte[(1 + REPEATS) * MAC_BYTES];
    Arrays.fill(packet, 0, MAC_BYTES, (byte) 0xff);
    for (int at = MAC_BYTES; at < packet.length; at += MAC_BYTES) {
      System.arraycopy(address, 0, packet, at, MAC_BYTES);
    }
    return packet;
  }

  static InetSocketAddress destination(String text) {
    String[] parts = text.split(":", 2);
    long port = parts.length == 1 ? DISCARD_PORT : Numbers.whole(parts[1], 1, 65_535, "the port");
    if (!parts[0].matches("((25[0-5]|(2[0-4]|1[0-9]|[1-9])?[0-9])(\\.(?!$)|$)){4}")) {
      throw CommandException.badInput(
          "broadcast must be an IPv4 address like 192.168.1.255, not '" + text + "'");
    }
    return new InetSocketAddress(Inet4Address.ofLiteral(parts[0]), (int) port);
  }
}
