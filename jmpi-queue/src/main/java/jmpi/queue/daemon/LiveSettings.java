package jmpi.queue.daemon;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jmpi.internal.text.CommandException;
import jmpi.queue.core.Event;
import jmpi.queue.jobs.Surroundings;
import jmpi.queue.power.PowerFile;
import jmpi.queue.power.PowerSettings;
import jmpi.queue.store.DurableFile;

/** The power settings in force, which follow their file and which the page can change. */
final class LiveSettings {
  private static final long POLL_MILLIS = 1000;

  private final Path link;
  private final QueueHosts hosts;
  private final Surroundings queue;
  private volatile PowerSettings settings = PowerSettings.NONE;
  private String text = "";

  LiveSettings(Path link, QueueHosts hosts, Surroundings queue) {
    this.link = link;
    this.hosts = hosts;
    this.queue = queue;
  }

  PowerSettings get() {
    return settings;
  }

  /** Reads the file, if there is one. */
  synchronized void load() throws IOException {
    if (Files.exists(link) || Files.isSymbolicLink(link)) {
      String read = PowerFile.text(file());
      adopt(hosts.settings(file().toString(), read), read);
    }
  }

  private Path file() throws IOException {
    return Files.exists(link) ? link.toRealPath() : link;
  }

  private void adopt(PowerSettings checked, String source) {
    settings = checked;
    text = source;
    queue.tell(new Event.Configure(checked.rules()));
  }

  /** A text counts once it has been read twice running, since a file may be caught half written. */
  void follow() throws InterruptedException {
    String seen = "";
    String complaint = "";
    while (true) {
      Thread.sleep(POLL_MILLIS);
      try {
        synchronized (this) {
          String before = seen;
          seen = Files.exists(link) ? PowerFile.text(link) : text;
          if (seen.equals(before) && !seen.equals(text)) {
            adopt(hosts.settings(file().toString(), seen), seen);
            queue.log("the power settings have changed");
          }
        }
        complaint = "";
      } catch (CommandException | IOException e) {
        String problem = e.getMessage() + "; the queue keeps its power settings";
        if (!problem.equals(complaint)) {
          queue.log(problem);
        }
        complaint = problem;
      }
    }
  }

  /**
   * Checks, stores and adopts these settings. Comments would be lost, so a file that has any is
   * kept beside the new one.
   */
  synchronized void save(PowerSettings edited) throws IOException {
    String written = PowerFile.write(edited);
    PowerSettings checked;
    try {
      checked = hosts.settings("", written);
    } catch (CommandException e) {
      throw CommandException.badInput(e.getMessage().replaceFirst("^(:[0-9]+)?: ", ""));
    }
    Path file = file();
    String old = Files.exists(file) ? PowerFile.text(file) : text;
    if (!old.equals(text) || (old.contains("#") && !old.equals(PowerFile.write(get())))) {
      DurableFile.write(Path.of(file + ".bak"), old);
    }
    DurableFile.write(file, written);
    adopt(checked, written);
    queue.log("the power settings were changed on the page");
  }
}
