package jmpi.miniapps.common;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import jmpi.internal.text.CommandException;

/** Output files that are written under other names, and take their own once the run succeeds. */
final class Drafts {
  private static final int MOST_LINKS = 40;

  private record Draft(String name, Path file, Path target) {}

  private final List<Draft> drafts = new ArrayList<>();

  /** Makes an empty file to be written in place of another. Devices and pipes need none. */
  Path begin(String name, Path file) throws IOException {
    Path target = file.toAbsolutePath();
    for (int links = 0;
        links < MOST_LINKS && !isStream(target) && Files.isSymbolicLink(target);
        links++) {
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    if (isStream(target)) {
      return file.toAbsolutePath();
    }
    if (Files.exists(target) && !Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString());
    }
    Path draft = createBeside(target);
    draft.toFile().deleteOnExit();
    drafts.add(new Draft(name, draft, target));
    PosixFileAttributeView earlier =
        Files.getFileAttributeView(target, PosixFileAttributeView.class);
    if (earlier != null && Files.exists(target)) {
      Files.setPosixFilePermissions(draft, earlier.readAttributes().permissions());
    }
    return draft;
  }

  /** Writes a whole file's draft, or leaves none. */
  void write(String name, Path file, String text) throws IOException {
    int before = drafts.size();
    try {
      Files.writeString(begin(name, file), text);
    } catch (IOException e) {
      discardFrom(before);
      throw e;
    }
  }

  void publish() {
    for (Draft draft : drafts) {
      try {
        replace(draft);
      } catch (IOException e) {
        throw CommandException.cannot("write " + draft.name(), e);
      }
    }
    discard();
  }

  void discard() {
    discardFrom(0);
  }

  private void discardFrom(int first) {
    while (drafts.size() > first) {
      drafts.removeLast().file().toFile().delete();
    }
  }

  /** Under /proc lie the links to open files, such as the one behind /dev/stdout. */
  private static boolean isStream(Path file) {
    return (Files.exists(file) && !Files.isRegularFile(file))
        || file.startsWith("/proc")
        || file.startsWith("/dev/fd");
  }

  private static Path createBeside(Path target) throws IOException {
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    try {
      return Files.createFile(target.resolveSibling("miniapp-" + unique + ".partial"));
    } catch (AccessDeniedException e) {
      if (!Files.exists(target)) {
        throw e;
      }
      return Files.createTempFile("miniapp-", ".partial");
    }
  }

  private static void replace(Draft draft) throws IOException {
    try {
      Files.move(draft.file(), draft.target(), ATOMIC_MOVE);
    } catch (IOException e) {
      // A file in a read-only folder, or mounted into a container, can only be written over.
      try (OutputStream out = Files.newOutputStream(draft.target())) {
        Files.copy(draft.file(), out);
      }
    }
  }
}
