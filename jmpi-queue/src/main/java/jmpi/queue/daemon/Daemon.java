package jmpi.queue.daemon;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.IoErrors;
import jmpi.internal.text.Text;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.queue.core.Change;
import jmpi.queue.core.Event;
import jmpi.queue.core.Host;
import jmpi.queue.core.Job;
import jmpi.queue.core.JobSpec;
import jmpi.queue.core.Power;
import jmpi.queue.core.QueueState;
import jmpi.queue.core.Scheduler;
import jmpi.queue.jobs.JobFolder;
import jmpi.queue.jobs.JobRun;
import jmpi.queue.jobs.Launch;
import jmpi.queue.jobs.Surroundings;
import jmpi.queue.jobs.Tasks;
import jmpi.queue.report.Report;
import jmpi.queue.store.Journal;
import jmpi.queue.store.QueueFolder;

/**
 * The running queue. One thread feeds the scheduler, and writes each change to the journal before
 * it carries it out. Whatever may block has a thread of its own, and reports back as an event.
 */
public final class Daemon implements Surroundings {
  private static final long TICK_MILLIS = 250;

  private final QueueFolder folder;
  private final QueueHosts hosts;
  private final Journal journal;
  private final QueueState state;
  private final Scheduler scheduler;
  private final Log log;
  private final Inbox inbox = new Inbox();
  private final LiveSettings settings;
  private final HostWatch hostWatch;
  private final UpsWatch ups;
  private final Map<Integer, JobRun> runs = new HashMap<>();

  /** The clock is set once, so that setting the system's does not move a deadline. */
  private final long clockOffset;

  private boolean stopping;

  /** The caller holds the folder's lock. */
  public Daemon(QueueFolder folder, QueueHosts hosts) {
    this.folder = folder;
    this.hosts = hosts;
    journal = new Journal(folder.journal());
    state = journal.state();
    scheduler = new Scheduler(state);
    log = new Log(folder.log());
    settings = new LiveSettings(folder.powerFile(), hosts, this);
    hostWatch = new HostWatch(state, this);
    ups = new UpsWatch(settings::get, this);
    clockOffset =
        Math.max(System.currentTimeMillis(), state.time()) - System.nanoTime() / 1_000_000;
  }

  private long now() {
    return clockOffset + System.nanoTime() / 1_000_000;
  }

  /** Runs until it is stopped, and calls {@code ready} once it takes commands. */
  public void run(int port, Runnable ready) throws IOException, InterruptedException {
    Thread.setDefaultUncaughtExceptionHandler(
        (_, e) ->
            inbox.later(
                () -> {
                  throw new IllegalStateException(e);
                }));
    settings.load();
    try (Page page = new Page(port, () -> inbox.ask(this::report), settings)) {
      recover();
      Tasks.start(settings::follow);
      Tasks.start(ups::keepPolling);
      try (Closeable _ = QueueSocket.serve(folder, request -> answer(request, page))) {
        ready.run();
        while (!stopping || !state.active().isEmpty()) {
          long now = now();
          commit(scheduler.decide(now), now);
          hostWatch.check(settings.get(), now);
          inbox.run(Math.min(scheduler.due() - now(), TICK_MILLIS));
        }
      }
      log("the queue has stopped");
    } catch (UncheckedIOException e) {
      String reason =
          "cannot write " + folder.journal() + ": " + IoErrors.reason(requireNonNull(e.getCause()));
      log(reason);
      throw CommandException.failed(reason + "; running jobs go on");
    } catch (CommandException e) {
      throw e;
    } catch (RuntimeException e) {
      log("the queue has failed, and running jobs go on: " + e);
      throw e;
    }
  }

  /** Learns what has become of jobs, hosts and the mains, before anything is decided. */
  private void recover() throws InterruptedException {
    List<JobRun.Ending> endings = new ArrayList<>();
    for (Job job : state.active()) {
      JobRun run = newRun(job);
      run.adopt().ifPresentOrElse(endings::add, () -> resume(job, run));
    }
    endings.sort(Comparator.comparingLong(JobRun.Ending::millis));
    endings.forEach(end -> accept(end.event(), Math.clamp(end.millis(), state.time(), now())));
    accept(new Event.Open(hosts.specs()), now());
    ups.poll(0);
    for (Thread check : hostWatch.check(settings.get(), now())) {
      check.join();
    }
    inbox.run(0);
    for (Host host : state.hosts()) {
      // An order to go off may be days old, and the host since woken for another purpose.
      if (host.slots() > 0 && (host.power() != Power.STOPPING || state.isOnBattery())) {
        carryOut(new Change.Switched(host.name(), host.power()));
      }
    }
  }

  /** The last queue may have died between writing an order down and carrying it out. */
  private static void resume(Job job, JobRun run) {
    job.goal().ifPresent(size -> run.resize(size, job.slots()));
    if (job.state() != Job.State.RUNNING) {
      run.signal(job.isKilled());
    }
  }

  private JobRun newRun(Job job) {
    JobRun run = new JobRun(job, new JobFolder(folder.job(job.id())), this);
    runs.put(job.id(), run);
    return run;
  }

  private void accept(Event event, long millis) {
    commit(scheduler.accept(event, millis), millis);
  }

  private void commit(List<Change> changes, long millis) {
    try {
      journal.append(changes, millis);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (Change change : changes) {
      log(Log.describe(change));
      carryOut(change);
    }
  }

  private void carryOut(Change change) {
    switch (change) {
      case Change.Started(int id, _) -> newRun(state.job(id)).start(state.job(id));
      case Change.Resizing(int id, int size, Map<String, Integer> slots) ->
          requireNonNull(runs.get(id)).resize(size, slots);
      case Change.Stopping(int id, _) -> requireNonNull(runs.get(id)).signal(false);
      case Change.Killing(int id) -> requireNonNull(runs.get(id)).signal(true);
      case Change.Requeued(int id) -> runs.remove(id);
      case Change.Ended(int id, _, _) -> tidy(state.job(id));
      case Change.Switched(String host, Power power)
          when power == Power.STARTING || power == Power.STOPPING ->
          hostWatch.switchTo(power, host, settings.get());
      case Change.Supplied supplied -> ups.notice(supplied, state);
      default -> {}
    }
  }

  private void tidy(Job job) {
    runs.remove(job.id());
    try {
      new JobFolder(folder.job(job.id())).tidy(job.submitted(), job.state() == Job.State.DONE);
    } catch (IOException e) {
      log("cannot tidy " + folder.job(job.id()) + ": " + IoErrors.reason(e));
    }
  }

  private Report report() {
    state.readMeters(now());
    return Report.recent(state, settings.get().rules());
  }

  private String answer(Request request, Page page) {
    return inbox.ask(
        () ->
            switch (request.verb()) {
              case SUBMIT ->
                  submit(requireNonNull(request.spec()), requireNonNull(request.launch()));
              case CANCEL -> cancel(request.jobs());
              case STOP, STOP_NOW -> stop(request.verb() == Request.Verb.STOP_NOW);
              case PAGE -> page.address();
            });
  }

  private String submit(JobSpec spec, Launch launch) {
    if (spec.sizes().startOn(state.slots()) == 0) {
      throw CommandException.badInput(
          "the job needs "
              + Text.count(spec.sizes().least(), "slot")
              + ", and the queue has "
              + state.slots());
    }
    int id = state.jobs().size() + 1;
    try {
      new JobFolder(folder.job(id)).store(launch);
    } catch (IOException e) {
      throw CommandException.failed("cannot write " + folder.job(id) + ": " + IoErrors.reason(e));
    }
    accept(new Event.Submit(spec), now());
    return Integer.toString(id);
  }

  private String cancel(List<Integer> jobs) {
    jobs.forEach(id -> Report.job(state, id));
    List<Integer> late = jobs.stream().filter(id -> state.job(id).hasEnded()).toList();
    jobs.forEach(id -> accept(new Event.Cancel(id), now()));
    return late.isEmpty() ? "" : "had ended already: " + Text.list(late);
  }

  private String stop(boolean save) {
    stopping = true;
    accept(new Event.Drain(save), now());
    return Text.list(state.active().stream().map(Job::id).toList());
  }

  @Override
  public void tell(Event event) {
    inbox.later(
        () -> {
          if (event instanceof Event.Exited(int id, int status)
              && status != 0
              && state.job(id).state() == Job.State.RUNNING) {
            failed(state.job(id), event);
          } else {
            accept(event, now());
          }
        });
  }

  /** Its hosts are checked before they are freed, or a dead one would fail job after job. */
  private void failed(Job job, Event exit) {
    hostWatch.checkNow(
        job.slots().keySet(),
        settings.get(),
        checks ->
            inbox.later(
                () -> {
                  checks.forEach(check -> accept(check, now()));
                  accept(exit, now());
                }));
  }

  @Override
  public void log(String line) {
    log.write(line);
  }

  @Override
  public HostEntry login(String host) {
    return hosts.logins().getOrDefault(host, HostEntry.of(host, 0));
  }
}
