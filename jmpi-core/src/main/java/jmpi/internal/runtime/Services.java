package jmpi.internal.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Port;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.comm.Connections;
import jmpi.internal.transport.tcp.OpenPort;

/**
 * One rank's ports, and the names under which it has published ports. Names are the job's own,
 * unless the setting {@code names.dir} keeps them in a folder, a file each, for several jobs.
 */
final class Services {
  private static final int MOST_NAME_BYTES = 80;
  private static final int MOST_PORT_BYTES = 1024;

  private final Job job;
  private final Connections connections;
  private final List<OpenPort> ports = new ArrayList<>();
  private final Set<Path> files = new HashSet<>();

  Services(Connections connections) {
    this.connections = connections;
    this.job = connections.endpoint().job();
  }

  synchronized Port openPort() {
    checkOpen();
    ports.removeIf(port -> !port.isOpen());
    ports.add(OpenPort.open(job));
    return ports.getLast();
  }

  synchronized void publish(String service, String portName) {
    if (portName.getBytes(UTF_8).length > MOST_PORT_BYTES) {
      throw error(Kind.ARGUMENT, "a port's name has at most " + MOST_PORT_BYTES + " bytes");
    }
    Optional<Path> file = fileOf(service);
    boolean done =
        file.isPresent()
            ? create(file.get(), portName)
            : connections.processManager().publish(service, portName);
    if (!done) {
      String where = file.map(path -> ", in " + path).orElse("");
      throw error(Kind.ARGUMENT, "the name " + service + " is published already" + where);
    }
  }

  synchronized boolean unpublish(String service) {
    Optional<Path> file = fileOf(service);
    if (file.isEmpty()) {
      return connections.processManager().unpublish(service);
    }
    try {
      files.remove(file.get());
      return Files.deleteIfExists(file.get());
    } catch (IOException e) {
      throw failure("remove", file.get(), e);
    }
  }

  Optional<String> lookUp(String service) {
    Optional<Path> file = fileOf(service);
    if (file.isEmpty()) {
      return connections.processManager().lookUp(service);
    }
    try (InputStream in = Files.newInputStream(file.get())) {
      return Optional.of(new String(in.readNBytes(MOST_PORT_BYTES), UTF_8).strip());
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw failure("read", file.get(), e);
    }
  }

  /** Closes the ports, and removes the files that would name them for ever. */
  synchronized void close() {
    for (OpenPort port : ports) {
      port.close();
    }
    for (Path file : files) {
      file.toFile().delete();
    }
    files.clear();
  }

  /** A link appears whole or not at all, and a temporary file is for its user alone. */
  private boolean create(Path file, String portName) {
    try {
      Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), ".", ".draft");
      try {
        Files.createLink(file, Files.writeString(draft, portName + "\n"));
      } catch (FileAlreadyExistsException e) {
        return false;
      } finally {
        Files.delete(draft);
      }
      files.add(file);
      return true;
    } catch (IOException e) {
      throw failure("write", file, e);
    }
  }

  private Optional<Path> fileOf(String service) {
    checkOpen();
    if (service.isEmpty() || service.getBytes(UTF_8).length > MOST_NAME_BYTES) {
      throw error(Kind.ARGUMENT, "a service's name has 1 to " + MOST_NAME_BYTES + " bytes");
    }
    String name = URLEncoder.encode(service, UTF_8).replace("*", "%2A") + ".port";
    return job.setting("names.dir")
        .filter(folder -> !folder.isBlank())
        .map(folder -> Path.of(folder).toAbsolutePath().resolve(name));
  }

  private void checkOpen() {
    if (connections.endpoint().isClosed()) {
      throw error(Kind.CLOSED, "the library has been closed");
    }
  }

  private MpiException failure(String verb, Path file, IOException cause) {
    return error(Kind.IO, "cannot " + verb + " " + file + ": " + cause);
  }

  private MpiException error(Kind kind, String detail) {
    return new MpiException(kind, "rank " + job.rank() + ": " + detail);
  }
}
