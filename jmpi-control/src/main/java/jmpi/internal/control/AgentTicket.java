package jmpi.internal.control;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;

/**
 * How a rank finds its agent on loopback, and how each knows the other. It travels in the rank's
 * environment, which only its owner can read. Each side shows a random word of its own before any
 * frame is read, so that a rank starts without the JDK's cryptography.
 */
public record AgentTicket(String jobId, int port, String rankWord, String agentWord) {
  /** The variable that holds the ticket. */
  public static final String VARIABLE = "JMPI_AGENT";

  /** The variable that holds a process's peer id, which in the job's first world is its rank. */
  public static final String PEER_VARIABLE = "JMPI_PEER";

  /** The variable that holds the agent's process id. */
  public static final String PID_VARIABLE = "JMPI_AGENT_PID";

  public static AgentTicket parse(String text) throws ProtocolException {
    String[] parts = text.split(":", -1);
    if (parts.length != 4) {
      throw new ProtocolException(VARIABLE + " was not set by this version of jmpirun");
    }
    return new AgentTicket(parts[0], Integer.parseInt(parts[1]), parts[2], parts[3]);
  }

  /** The value for {@link #VARIABLE}. */
  public String toVariable() {
    return String.join(":", jobId, Integer.toString(port), rankWord, agentWord);
  }

  /** Sends one of the two words. */
  public static void show(String word, OutputStream out) throws IOException {
    out.write(word.getBytes(US_ASCII));
  }

  /** Reads one of the two words, in a time that does not tell how much of it was right. */
  public static void expect(String word, InputStream in) throws IOException {
    byte[] shown = in.readNBytes(word.length());
    int difference = shown.length ^ word.length();
    for (int i = 0; i < shown.length; i++) {
      difference |= shown[i] ^ word.charAt(i);
    }
    if (difference != 0) {
      throw new ProtocolException("the other side is not part of this job");
    }
  }

  @Override
  public String toString() {
    return jobId; // The words must never reach a log.
  }
}
