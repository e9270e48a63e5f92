package jmpi.launcher.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;

/** An agent's first words. They set its frames apart from whatever a login script prints. */
public final class Greeting {
  private static final byte[] MARK = "\0jmpi agent ".getBytes(US_ASCII);
  private static final int VERSION = 2;
  private static final int MAX_SKIPPED_BYTES = 1 << 20;

  private Greeting() {}

  public static void write(OutputStream out) throws IOException {
    out.write(MARK);
    out.write(VERSION);
    out.flush();
  }

  /** Reads up to the end of the greeting. */
  public static void await(InputStream in) throws IOException {
    int matched = 0;
    for (int read = 0; matched < MARK.length; read++) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      if (read > MAX_SKIPPED_BYTES) {
        throw new ProtocolException("over 1 MiB of text instead of an agent's greeting");
      }
      matched = next == MARK[matched] ? matched + 1 : next == MARK[0] ? 1 : 0;
    }
    if (in.read() != VERSION) {
      throw new ProtocolException("the greeting of another version of jmpi");
    }
  }
}
