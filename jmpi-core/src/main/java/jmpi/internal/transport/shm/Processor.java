package jmpi.internal.transport.shm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** What a ring needs to know of this host's caches. */
final class Processor {
  private static final String AMD = "AuthenticAMD";
  private static final int FIRST_LINES_BYTES = 128;

  private Processor() {}

  /**
   * Whether overwriting a line that another core has read is slower than taking over one that it
   * has written. On AMD's processors it is, by a factor of 2 to 4.
   */
  static boolean prefersWrittenLines() {
    try (InputStream facts = new FileInputStream("/proc/cpuinfo")) {
      return new String(facts.readNBytes(FIRST_LINES_BYTES), ISO_8859_1).contains(AMD);
    } catch (IOException notLinux) {
      return String.valueOf(System.getenv("PROCESSOR_IDENTIFIER")).contains(AMD);
    }
  }
}
