package jmpi.launcher.job;

import java.net.ProtocolException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import jmpi.internal.bootstrap.SignalAction;
import jmpi.internal.bootstrap.TermSignal;
import jmpi.internal.control.FromAgent;
import jmpi.launcher.diagnosis.Diagnosis;
import jmpi.launcher.lifecycle.Effect;
import jmpi.launcher.lifecycle.Elasticity;
import jmpi.launcher.lifecycle.Event;
import jmpi.launcher.lifecycle.Failure;
import jmpi.launcher.lifecycle.JobMachine;
import jmpi.launcher.lifecycle.JobState;
import jmpi.launcher.lifecycle.JobStatus;
import jmpi.launcher.lifecycle.Loss;
import jmpi.launcher.observe.ObservedJob;
import jmpi.launcher.profile.ProfileFolder;
import jmpi.launcher.spi.Host;
import org.jspecify.annotations.Nullable;

/**
 * Connects a {@link JobMachine} to the world: feeds it the agents' events and the time, and carries
 * out its effects. Methods that name no other thread are for the one that calls {@link #run}.
 */
public final class RunningJob {
  private static final long TICK_MILLIS = 25;

  private final Agents agents;
  private final Terminal terminal;
  private final TimeLimit limit;
  private final Resources resources;
  private final JobMachine machine;
  private final ObservedJob observed;
  private final Diagnosis diagnosis;
  private final Debugging debugging;
  private final Placer placer;
  private final Map<Integer, BiConsumer<Boolean, String>> callers = new ConcurrentHashMap<>();
  private final AtomicInteger lastCaller = new AtomicInteger();
  private @Nullable Profiling profiling;
  private @Nullable InputPump input;
  private List<String> forwarded = List.of();
  private volatile boolean over;
  private volatile boolean savesOnTerm;
  private volatile boolean interrupted;

  /** A job that has yet to start. */
  public RunningJob(
      Agents agents,
      TimeLimit limit,
      Resources resources,
      Elasticity elasticity,
      long deadlockMillis) {
    this.agents = agents;
    this.limit = limit;
    this.resources = resources;
    terminal = agents.terminal();
    machine = new JobMachine(agents.plan(), agents.hosts(), elasticity);
    debugging = new Debugging(agents, limit);
    placer = new Placer(agents, resources);
    observed = new ObservedJob(agents::tell, terminal::say);
    diagnosis =
        new Diagnosis(
            observed, agents.plan().job(), deadlockMillis, text -> fail(new Failure(1, text)));
  }

  /** Has the job, before it runs, leave a profile in this folder. */
  public void profileInto(ProfileFolder folder) {
    profiling = new Profiling(agents, observed, folder);
    observed.add(profiling);
  }

  /** Has the job, once it runs, pass these signals on to its ranks. */
  public void forward(List<String> signals) {
    forwarded = signals;
  }

  /** Ends the job because jmpirun has been told to end. Any thread may call it. */
  public void signal() {
    interrupt(agents.plan().supervision().signalGraceMillis());
  }

  /** Ends the job without waiting for shutdown hooks any longer. Any thread may call it. */
  public void kill() {
    interrupt(0);
  }

  private void interrupt(int graceMillis) {
    interrupted = true;
    agents.post(new Event.Interrupted(graceMillis));
  }

  /** How the job stands, unless it is over. Any thread may call it. */
  public Optional<JobStatus> status() {
    synchronized (machine) {
      return over ? Optional.empty() : Optional.of(machine.status());
    }
  }

  /**
   * Asks for a size. Any thread may call it.
   *
   * @param answer learns whether the job has taken it, and the details, unless the job ends first
   */
  public void resize(int size, BiConsumer<Boolean, String> answer) {
    int caller = lastCaller.incrementAndGet();
    callers.put(caller, answer);
    agents.post(new Event.ResizeAsked(caller, size));
  }

  /** Whether the job has failed or finished, and so answers nothing more. */
  public boolean isOver() {
    return over;
  }

  /** After the run: the loss that ended the job, if one did and nobody has asked it to stop. */
  public Optional<Loss> loss() {
    return interrupted ? Optional.empty() : machine.loss();
  }

  /** Runs the job, and gives the exit status. */
  public int run() throws InterruptedException {
    apply(new Event.Started());
    diagnosis.suspendWhile(agents::isDebugging);
    // A signal handler takes long to set up, so the ranks are on their way first.
    diagnosis.showViewOnSignal();
    for (String name : forwarded) {
      SignalAction.set(name, () -> agents.post(new Event.Signalled(name)));
    }
    while (machine.state() != JobState.ENDED) {
      Event event = agents.poll(TICK_MILLIS);
      if (event instanceof Event.Received received) {
        observe(received.host(), received.message());
      }
      if (event != null) {
        apply(event);
      }
      apply(new Event.Tick(terminal.isBusy() && !limit.isUp()));
      if (!over) {
        checkLimits();
        observed.tick();
      }
    }
    debugging.hold(false);
    if (input != null) {
      input.stop();
    }
    return report();
  }

  private void apply(Event event) {
    List<Effect> effects;
    synchronized (machine) {
      effects = machine.apply(event, TimeUnit.NANOSECONDS.toMillis(System.nanoTime()));
    }
    savesOnTerm = machine.savesOnTerm();
    for (Effect effect : effects) {
      perform(effect);
    }
    if (machine.state().isOver()) {
      over = true;
      placer.stop();
    }
  }

  private void fail(Failure failure) {
    apply(new Event.Failed(failure));
  }

  private void perform(Effect effect) {
    if (effect instanceof Effect.Send send) {
      agents.send(send.host(), send.message());
    } else if (effect instanceof Effect.StartWorld start) {
      agents.start(start);
    } else if (effect instanceof Effect.StartInput) {
      input = InputPump.startIfNeeded(agents);
    } else if (effect instanceof Effect.HangUp(int host)) {
      observed.lose(host);
      debugging.lose(host);
      agents.hangUp(host);
    } else if (effect instanceof Effect.Say say) {
      terminal.say(say.text());
    } else if (effect instanceof Effect.CatchTerm) {
      TermSignal.handle(this::takesTerm);
    } else if (effect instanceof Effect.Elastic elastic) {
      performElastic(elastic);
    }
  }

  private void performElastic(Effect.Elastic effect) {
    switch (effect) {
      case Effect.Place place -> placer.place(place);
      case Effect.WatchHosts(long intervalMillis) -> placer.watchHosts(intervalMillis);
      case Effect.Avoid(Host host) -> resources.hosts().shun(host);
      case Effect.AvoidNone() -> resources.hosts().forgive();
      case Effect.Reply(int caller, boolean resized, String details) ->
          Objects.requireNonNull(callers.remove(caller)).accept(resized, details);
    }
  }

  private boolean takesTerm() {
    boolean takes = savesOnTerm;
    if (takes) {
      agents.post(new Event.Terminated());
    }
    return takes;
  }

  /** Takes what concerns the tools around the job, and not its course. */
  private void observe(int host, FromAgent message) {
    if (agents.isHungUp(host)) {
      return;
    }
    if (message instanceof FromAgent.OfRank ofRank) {
      try {
        observed.take(host, ofRank.rank(), ofRank.message());
      } catch (ProtocolException e) {
        fail(new Failure(1, "host " + agents.host(host).name() + " sent " + e.getMessage()));
      }
    } else if (message instanceof FromAgent.InputTaken && input != null) {
      input.taken();
    } else if (message instanceof FromAgent.Time time && profiling != null) {
      profiling.timeTold(host, time);
    } else if (message instanceof FromAgent.DebuggerAwaited awaited) {
      debugging.awaited(host, awaited);
    } else if (message instanceof FromAgent.Debugger debugger) {
      debugging.changed(host, debugger);
    }
  }

  private void checkLimits() {
    if (limit.isUp()) {
      diagnosis.lastView().map(limit.failure()::followedBy).ifPresent(this::fail);
    } else if (terminal.isBroken()) {
      fail(
          new Failure(
              JobReport.BROKEN_PIPE, "standard output is closed or full; all ranks were ended"));
    } else {
      terminal.problem().ifPresent(problem -> fail(new Failure(1, problem)));
    }
  }

  private int report() throws InterruptedException {
    JobReport report = new JobReport(terminal, limit, profiling);
    Optional<Failure> ofOutput = interrupted ? Optional.empty() : report.finishOutput();
    Optional<Failure> failure =
        machine
            .failure()
            .map(first -> first.followedBy(diagnosis.closingOf(machine.closedPeer())))
            .or(() -> ofOutput);
    agents.close();
    limit.write(observed::finish);
    if (failure.isEmpty()) {
      failure = report.audit(machine.leftovers(), diagnosis);
    }
    // Ctrl-C reaches the ranks too, whose end is then no news.
    return report.conclude(
        interrupted ? Optional.of(new Failure(1, "interrupted; all ranks were ended")) : failure);
  }
}
