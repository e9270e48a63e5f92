package jmpi.launcher.staging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/**
 * Something of this machine's that a host needs. If the host doesn't see the same files, they go
 * into a folder of its cache. Nothing is read or hashed until some host turns out to lack it.
 */
abstract class StagedFiles {
  private final Path origin;
  private @Nullable List<Piece> pieces;
  private @Nullable String id;
  private @Nullable String test;

  StagedFiles(Path origin) {
    this.origin = origin;
  }

  /** Files that, if a host sees the same ones, show that it sees all of this. */
  abstract List<Path> witnesses() throws IOException;

  abstract List<Piece> pack() throws IOException, InterruptedException;

  /** What to append to a copy's folder to get what stands for {@link #origin} there. */
  String entry() {
    return "";
  }

  /** Where this is on this machine. */
  final Path origin() {
    return origin;
  }

  /** A shell command that succeeds on a host that sees this at the same path. */
  final synchronized String sharedTest() {
    if (test == null) {
      try {
        List<Path> files = witnesses();
        StringJoiner stamps = new StringJoiner("\n");
        for (Path file : files) {
          stamps.add(stamp(file));
        }
        test =
            "same %s %s"
                .formatted(
                    Conversation.quote(stamps.toString()),
                    Conversation.quote(files.stream().map(Path::toString).toList()));
      } catch (UnsupportedOperationException noInodes) {
        test = "false";
      } catch (IOException e) {
        throw unreadable(e);
      }
    }
    return test;
  }

  private static String stamp(Path file) throws IOException {
    Map<String, Object> about = Files.readAttributes(file, "unix:ino,size");
    FileTime time = Files.getLastModifiedTime(file);
    String inode = about.get("ino") instanceof Long number ? Long.toUnsignedString(number) : "";
    return inode + " " + time.to(TimeUnit.SECONDS) + " " + about.get("size");
  }

  final synchronized List<Piece> pieces() throws InterruptedException {
    if (pieces == null) {
      try {
        pieces = pack();
      } catch (IOException e) {
        throw unreadable(e);
      }
    }
    return pieces;
  }

  /** The name of the copy's folder: a hash of its files' names and bytes. */
  synchronized String id() throws InterruptedException {
    if (id == null) {
      id = hash(pieces());
    }
    return id;
  }

  /** A shell command that succeeds on a host whose own files at the same path equal a copy. */
  final String equalTest() throws InterruptedException {
    List<String> words = new ArrayList<>(List.of(id(), origin.toString()));
    pieces().forEach(piece -> words.addAll(List.of(piece.name(), piece.heading())));
    return "holds " + Conversation.quote(words);
  }

  static String hash(List<Piece> pieces) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      OutputStream out = new DigestOutputStream(OutputStream.nullOutputStream(), digest);
      for (Piece piece : pieces) {
        out.write((piece.name() + "\0" + piece.heading()).getBytes(UTF_8));
        piece.writeTo(out, () -> {});
      }
      return HexFormat.of().formatHex(digest.digest(), 0, 16);
    } catch (IOException | NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK can hash with SHA-256", e);
    }
  }

  private LaunchException unreadable(IOException e) {
    return LaunchException.failure("cannot read " + origin + " to copy it to hosts: " + e);
  }
}
