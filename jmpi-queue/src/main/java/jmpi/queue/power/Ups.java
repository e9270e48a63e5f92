package jmpi.queue.power;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Numbers;

/** A UPS, as a server of Network UPS Tools reports on it (RFC 9271). Reading needs no login. */
public record Ups(String name, String host, int port) {
  private static final Pattern ADDRESS =
      Pattern.compile("([\\w.-]+)@([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(.*))?");
  private static final Pattern STATUS = Pattern.compile("VAR \\S+ ups\\.status \"(.*)\"");
  private static final int USUAL_PORT = 3493;
  private static final int TIMEOUT_MILLIS = 5000;
  private static final int MAX_ANSWER_BYTES = 1024;

  public static Ups at(String address) {
    Matcher parts = ADDRESS.matcher(address);
    if (!parts.matches()) {
      throw CommandException.badInput(
          "ups must be like myups@localhost or myups@host:3493, not '" + address + "'");
    }
    String port = parts.group(3);
    return new Ups(
        parts.group(1),
        parts.group(2),
        port == null ? USUAL_PORT : (int) Numbers.whole(port, 1, 65_535, "the port"));
  }

  /** The flags of its status, such as OL for on line, OB for on battery and LB for low battery. */
  public List<String> status() throws IOException {
    try (Socket server = new Socket()) {
      server.connect(new InetSocketAddress(host, port), TIMEOUT_MILLIS);
      server.setSoTimeout(TIMEOUT_MILLIS);
      server.getOutputStream().write(("GET VAR " + name + " ups.status\nLOGOUT\n").getBytes(UTF_8));
      String answer = new String(server.getInputStream().readNBytes(MAX_ANSWER_BYTES), UTF_8);
      Matcher status = STATUS.matcher(answer);
      if (!status.lookingAt()) {
        throw new IOException("its server says " + answer.lines().findFirst().orElse("nothing"));
      }
      return List.of(status.group(1).split(" ", -1));
    }
  }
}
