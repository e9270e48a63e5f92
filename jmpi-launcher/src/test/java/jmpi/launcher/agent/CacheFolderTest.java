package jmpi.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheFolderTest {
  @TempDir Path home;

  private CacheFolder folder() throws IOException {
    return CacheFolder.of(Map.of("HOME", home.toString())).orElseThrow();
  }

  @Test
  void theEntriesUsedLongestAgoAreRemovedBeyondTheBound() throws IOException {
    CacheFolder folder = folder();
    for (int use : new int[] {2, 4, 1, 3}) {
      Path entry = folder.path().resolve("used-" + use);
      folder.create(entry);
      try (RandomAccessFile file = new RandomAccessFile(entry.resolve("a").toFile(), "rw")) {
        file.setLength(CacheFolder.MAX_BYTES / 2);
      }
      Files.setLastModifiedTime(entry, FileTime.fromMillis(1000L * use));
    }

    folder.trim();

    assertThat(folder.path().toFile().list()).containsExactlyInAnyOrder("used-3", "used-4");
  }

  @Test
  void aFolderThatOthersCanWriteToIsNotUsed() throws IOException {
    Path path = Files.createDirectories(folder().path());
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxrwx---"));

    assertThat(CacheFolder.of(Map.of("HOME", home.toString()))).isEmpty();
  }

  @Test
  void withoutAHomeNothingGoesToTheWorkingFolder() throws IOException {
    assertThat(CacheFolder.of(Map.of())).isEmpty();
  }
}
