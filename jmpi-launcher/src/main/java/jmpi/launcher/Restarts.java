package jmpi.launcher;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jmpi.internal.bootstrap.JobFiles;
import jmpi.internal.control.SizeRules;
import jmpi.internal.text.Text;
import jmpi.launcher.hosts.Capacity;
import jmpi.launcher.hosts.HostPool;
import jmpi.launcher.job.Terminal;
import jmpi.launcher.lifecycle.Loss;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.Placement;

/** {@code --restart}: decides whether a job that has lost a rank or host runs again, and where. */
final class Restarts {
  private final ElasticOptions options;
  private final HostPool pool;
  private final Terminal terminal;
  private final Path ownFolder;
  private Optional<SizeRules> sizes;
  private int count;

  Restarts(ElasticOptions options, String jobId, HostPool pool, Terminal terminal) {
    this.options = options;
    this.pool = pool;
    this.terminal = terminal;
    ownFolder = Path.of("jmpi-checkpoint-" + jobId).toAbsolutePath();
    sizes = options.hasRange() ? Optional.of(options.sizes()) : Optional.empty();
  }

  int count() {
    return count;
  }

  Map<String, String> settings() {
    return Map.of("restart.dir", ownFolder.toString(), "restart.count", Integer.toString(count));
  }

  /**
   * The ranks of the next run, or none if there is to be none.
   *
   * @param before the ranks with which the last run began
   */
  List<Placement> after(Loss loss, List<Placement> before) {
    if (count == 0 && !loss.began() && !loss.hosts().isEmpty()) {
      return List.of(); // A host that was never reached is more likely a mistake than a loss.
    }
    if (count == options.restarts) {
      terminal.say("giving up after " + Text.count(count, "restart"));
      return List.of();
    }
    count++;
    loss.hosts().forEach(pool::shun);
    sizes = loss.sizes().or(() -> sizes);
    boolean asBefore =
        loss.size() == before.size()
            && before.stream().noneMatch(rank -> pool.shunned().contains(rank.host()))
            && (sizes.isEmpty() || before.getLast().program() > 0);
    List<Placement> next = asBefore ? before : place(loss.size(), before);
    terminal.say(
        "restart %d of %d, with %s"
            .formatted(count, options.restarts, Text.count(next.size(), "rank")));
    return next;
  }

  /**
   * A malleable job shrinks to fit the hosts that remain, and any other crowds onto them. Only if
   * they cannot hold it are the lost hosts tried again.
   */
  private List<Placement> place(int size, List<Placement> before) {
    Capacity all = pool.freshCapacity();
    long room = all.withoutShunnedBut(List.of()).room();
    int fitting = sizes.map(rules -> rules.fitting(size, Math.min(size, room))).orElse(size);
    int ranks = room == 0 ? size : fitting;
    Capacity capacity = ranks > room && sizes.isEmpty() ? all.oversubscribed() : all;
    List<Placement> placements = new ArrayList<>();
    for (Host host : capacity.place(ranks, Map.of())) {
      int rank = placements.size();
      int program = before.get(Math.min(rank, before.size() - 1)).program();
      placements.add(new Placement(rank, program, host));
    }
    return placements;
  }

  /** The folder that was made up for this job is of use only if the job has not finished. */
  void ended(int status) {
    if (status == 0 || !holdsCheckpoint(ownFolder.toFile())) {
      JobFiles.removeTree(ownFolder.toFile());
    } else {
      terminal.say("to resume from the last checkpoint, add --checkpoint-dir " + ownFolder);
    }
  }

  /** Spawned worlds keep theirs in folders inside it. */
  private static boolean holdsCheckpoint(File file) {
    File[] inside = file.listFiles();
    return inside == null
        ? file.getName().equals("checkpoint.jmpi")
        : Arrays.stream(inside).anyMatch(Restarts::holdsCheckpoint);
  }
}
