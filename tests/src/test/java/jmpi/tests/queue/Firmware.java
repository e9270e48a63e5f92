package jmpi.tests.queue;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.util.HexFormat;
import java.util.List;

/**
 * Stands for a test host's network card. The host is on while a command, its sshd, runs, and a wake
 * packet for its MAC address starts that again. The arguments are the address and the command.
 */
final class Firmware {
  static final int PORT = 4009;

  private Firmware() {}

  public static void main(String[] arguments) throws IOException {
    String magic = "ff".repeat(6) + arguments[0].replace(":", "").repeat(16);
    List<String> command = List.of(arguments).subList(1, arguments.length);
    try (DatagramSocket card = new DatagramSocket(PORT)) {
      Process host = new ProcessBuilder(command).inheritIO().start();
      DatagramPacket packet = new DatagramPacket(new byte[1500], 1500);
      while (true) {
        card.receive(packet);
        String received = HexFormat.of().formatHex(packet.getData(), 0, packet.getLength());
        if (received.equals(magic) && !host.isAlive()) {
          System.out.println("woken");
          host = new ProcessBuilder(command).inheritIO().start();
        }
      }
    }
  }
}
