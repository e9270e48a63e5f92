package jmpi.launcher;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import jmpi.internal.control.SizeRules;
import jmpi.internal.text.Text;
import jmpi.launcher.hosts.Capacity;
import jmpi.launcher.hosts.HostPool;
import jmpi.launcher.options.Option;
import jmpi.launcher.options.Options;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.spi.Placement;
import org.jspecify.annotations.Nullable;

/** The options by which a job changes its size, saves its state and gets over losses. */
final class ElasticOptions {
  final @Nullable Integer min;
  final @Nullable Integer max;
  final @Nullable Integer preferred;
  final @Nullable Integer factor;
  final @Nullable Double resizeInterval;
  final @Nullable Integer resizeIterations;
  final @Nullable Double hostsInterval;
  final @Nullable String checkpointFolder;
  final @Nullable Double checkpointInterval;
  final boolean resume;
  final int restarts;
  final boolean survive;

  ElasticOptions(Options given) {
    min = given.integer(Option.MIN_RANKS);
    max = given.integer(Option.MAX_RANKS);
    preferred = given.integer(Option.PREFERRED_RANKS);
    factor = given.integer(Option.RESIZE_FACTOR);
    resizeInterval = given.number(Option.RESIZE_INTERVAL);
    resizeIterations = given.integer(Option.RESIZE_ITERATIONS);
    hostsInterval = given.number(Option.HOSTS_INTERVAL);
    checkpointFolder = given.text(Option.CHECKPOINT_FOLDER);
    checkpointInterval = given.number(Option.CHECKPOINT_INTERVAL);
    resume = given.has(Option.RESUME);
    restarts = given.integer(Option.RESTART, 0);
    survive = given.has(Option.SURVIVE);
  }

  /** Whether the user has left the size open. */
  boolean hasRange() {
    return min != null || max != null || preferred != null;
  }

  SizeRules sizes() {
    SizeRules sizes =
        SizeRules.of(
            count("--min-np", min),
            count("--max-np", max),
            count("--preferred-np", preferred),
            count("--resize-factor", factor));
    if (sizes.min() > sizes.max()) {
      throw LaunchException.usage("--min-np " + min + " is above --max-np " + max);
    }
    if (preferred != null) {
      checkInRange("--preferred-np", preferred);
    }
    return sizes;
  }

  /** Places as many ranks as were wanted, or within the range, as are free. */
  List<Placement> place(OptionalInt wanted, HostPool pool) {
    wanted.ifPresent(size -> checkInRange("-np", size));
    SizeRules sizes = sizes();
    Capacity capacity = pool.capacity();
    int free = Math.clamp(capacity.slots(), sizes.min(), Math.min(sizes.max(), sizes.preferred()));
    int size = wanted.orElse(free);
    if (min != null) {
      size = sizes.fitting(size, Math.min(size, capacity.room()));
    }
    if (size > capacity.room() && min != null) {
      throw LaunchException.usage(
          "the job needs at least %d ranks (--min-np), but %s has room for only %d"
              .formatted(size, pool.source(), capacity.room()));
    }
    List<Placement> placements = new ArrayList<>();
    for (Host host : capacity.place(size, Map.of())) {
      placements.add(new Placement(placements.size(), 0, host));
    }
    return placements;
  }

  private void checkInRange(String option, int size) {
    if (min != null && size < min) {
      throw LaunchException.usage(option + " " + size + " is below --min-np " + min);
    }
    if (max != null && size > max) {
      throw LaunchException.usage(option + " " + size + " is above --max-np " + max);
    }
  }

  private static int count(String option, @Nullable Integer given) {
    if (given != null && (given < 1 || given > SizeRules.MOST)) {
      throw LaunchException.usage(option + " takes 1 to " + SizeRules.MOST + ", not " + given);
    }
    return given == null ? 0 : given;
  }

  /** How often to look at the hosts, or 0 for never. */
  long hostsMillis(boolean discovers) {
    if (hostsInterval != null) {
      return JobOptions.millis("--hosts-interval", hostsInterval);
    }
    return discovers || hasRange() ? 1000 : 0;
  }

  /** The settings by which the ranks learn of these options. */
  Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    atLeastZero("--restart", restarts);
    if (resizeInterval != null) {
      settings.put("resize.interval", atLeastZero("--resize-interval", resizeInterval));
    }
    if (resizeIterations != null) {
      settings.put("resize.iterations", atLeastZero("--resize-iterations", resizeIterations));
    }
    if (checkpointInterval != null) {
      settings.put("checkpoint.interval", atLeastZero("--checkpoint-interval", checkpointInterval));
    }
    if (checkpointFolder != null) {
      settings.put("checkpoint.dir", Path.of(checkpointFolder).toAbsolutePath().toString());
    }
    if (resume) {
      settings.put("checkpoint.resume", "true");
    }
    if (survive) {
      settings.put("survive", "true");
    }
    return settings;
  }

  private static String atLeastZero(String option, double value) {
    if (!(value >= 0) || Double.isInfinite(value)) {
      throw LaunchException.usage(option + " takes a number that is 0 or more");
    }
    return Text.plain(value);
  }
}
