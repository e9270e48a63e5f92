package jmpi.launcher.binding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files under /sys and /proc that describe a host: this one's, or another's as a listing. */
interface SystemFiles {
  SystemFiles LOCAL =
      new SystemFiles() {
        @Override
        public Optional<String> read(String file) {
          try {
            return Optional.of(new String(Files.readAllBytes(Path.of(file)), ISO_8859_1).strip());
          } catch (IOException absent) {
            return Optional.empty();
          }
        }

        @Override
        public boolean canRead(String file) {
          return Files.isReadable(Path.of(file));
        }

        @Override
        public List<String> list(String folder) {
          try (Stream<Path> files = Files.list(Path.of(folder))) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
          } catch (IOException absent) {
            return List.of();
          }
        }
      };

  Optional<String> read(String file);

  /** Whether this process may open a file, which may be a device. */
  default boolean canRead(String file) {
    return read(file).isPresent();
  }

  /** The names in a folder, sorted. */
  List<String> list(String folder);

  /** The value of one line of a process's status file, such as Cpus_allowed_list. */
  default Optional<String> status(String field) {
    return field("/proc/self/status", field);
  }

  /** What follows a name and a colon at the start of a line. */
  default Optional<String> field(String file, String field) {
    return read(file).stream()
        .flatMap(String::lines)
        .filter(line -> line.startsWith(field + ":"))
        .map(line -> line.substring(field.length() + 1).strip())
        .findFirst();
  }

  /** The files whose lines {@code grep -H} has printed, each as path, colon and text. */
  static SystemFiles listed(List<String> lines) {
    TreeMap<String, String> files = new TreeMap<>();
    for (String line : lines) {
      // A PCI device's folder has colons in its name, and no file's own name has.
      int colon = line.indexOf(':', line.lastIndexOf('/'));
      if (colon > 0) {
        files.merge(line.substring(0, colon), line.substring(colon + 1), (a, b) -> a + "\n" + b);
      }
    }
    return new SystemFiles() {
      @Override
      public Optional<String> read(String file) {
        return Optional.ofNullable(files.get(file));
      }

      @Override
      public List<String> list(String folder) {
        return files.keySet().stream()
            .filter(file -> file.startsWith(folder + "/"))
            .map(file -> file.substring(folder.length() + 1).replaceFirst("/.*", ""))
            .distinct()
            .toList();
      }
    };
  }
}
