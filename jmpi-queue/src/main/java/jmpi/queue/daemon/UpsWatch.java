package jmpi.queue.daemon;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import jmpi.internal.text.IoErrors;
import jmpi.queue.core.Change;
import jmpi.queue.core.Event;
import jmpi.queue.core.QueueState;
import jmpi.queue.jobs.Surroundings;
import jmpi.queue.jobs.Tasks;
import jmpi.queue.power.PowerSettings;
import jmpi.queue.power.Setting;
import jmpi.queue.power.Ups;
import jmpi.queue.power.UserCommand;

/** Tells the queue what the UPS reports, and the user when that changes. */
final class UpsWatch {
  private static final long NOTICE_MILLIS = 60_000;

  private final Supplier<PowerSettings> settings;
  private final Surroundings queue;
  private long onMainsNanos = System.nanoTime();
  private boolean silent;

  UpsWatch(Supplier<PowerSettings> settings, Surroundings queue) {
    this.settings = settings;
    this.queue = queue;
  }

  void keepPolling() throws InterruptedException {
    while (true) {
      Thread.sleep(settings.get().millis(Setting.UPS_POLL_SECONDS));
      poll(settings.get().millis(Setting.UPS_DELAY_SECONDS));
    }
  }

  /** A UPS that cannot be asked changes nothing, since the network may have lost power first. */
  void poll(long delayMillis) {
    String address = settings.get().text(Setting.UPS);
    try {
      List<String> status = address.isEmpty() ? List.of() : Ups.at(address).status();
      if (!status.contains("OB")) {
        onMainsNanos = System.nanoTime();
        queue.tell(new Event.Ups(false));
      } else if (status.contains("LB")
          || (System.nanoTime() - onMainsNanos) / 1_000_000 >= delayMillis) {
        queue.tell(new Event.Ups(true));
      }
      silent = false;
    } catch (IOException e) {
      if (!silent) {
        queue.log("cannot ask the UPS " + address + ": " + IoErrors.reason(e));
      }
      silent = true;
    }
  }

  /** Runs the notice command, in the background. */
  void notice(Change.Supplied change, QueueState state) {
    String command = settings.get().text(Setting.NOTICE);
    if (command.isEmpty()) {
      return;
    }
    StringBuilder text = new StringBuilder("jmpiq: " + Log.describe(change) + "\n");
    change
        .jobs()
        .forEach(id -> text.append("job " + id + ": " + state.job(id).spec().command() + "\n"));
    Map<String, String> variables =
        Map.of(
            "JMPIQ_POWER",
            change.onBattery() ? "battery" : "mains",
            "JMPIQ_JOBS",
            change.jobs().stream().map(String::valueOf).collect(Collectors.joining(" ")));
    Tasks.start(
        () -> {
          try {
            var outcome = UserCommand.run(command, variables, text.toString(), NOTICE_MILLIS);
            if (outcome.status() != 0) {
              queue.log("the notice command " + outcome.complaint());
            }
          } catch (IOException e) {
            queue.log("the notice command has failed: " + IoErrors.reason(e));
          }
        });
  }
}
