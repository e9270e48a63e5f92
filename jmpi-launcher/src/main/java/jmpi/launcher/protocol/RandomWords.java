package jmpi.launcher.protocol;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Unguessable names and secrets. */
public final class RandomWords {
  private RandomWords() {}

  /** So many random bytes, in hexadecimal. */
  public static String next(int bytes) {
    byte[] random = new byte[bytes];
    if (!readFromKernel(random)) {
      new SecureRandom().nextBytes(random);
    }
    return HexFormat.of().formatHex(random);
  }

  /** The source that SecureRandom would use, without the time that its providers take to load. */
  private static boolean readFromKernel(byte[] random) {
    if (Installation.WINDOWS) {
      return false;
    }
    try (InputStream in = new FileInputStream("/dev/urandom")) {
      return in.readNBytes(random, 0, random.length) == random.length;
    } catch (IOException e) {
      return false;
    }
  }
}
