package jmpi.internal.runtime;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import jmpi.Communicator;
import jmpi.Intercommunicator;
import jmpi.Mpi;
import jmpi.MpiException.Kind;
import jmpi.Port;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.bootstrap.Jobs;
import jmpi.internal.bootstrap.Leftover;
import jmpi.internal.bootstrap.Participant;
import jmpi.internal.bootstrap.ProcessManager;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.internal.closing.Unclosed;
import jmpi.internal.collective.CollectiveCalls;
import jmpi.internal.comm.Connections;
import jmpi.internal.comm.Intracomm;
import jmpi.internal.comm.Joining;
import jmpi.internal.comm.Members;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.diagnosis.Inspector;
import jmpi.internal.diagnosis.Leftovers;
import jmpi.internal.diagnosis.Pulse;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Failure;
import jmpi.internal.messaging.Endpoint;
import jmpi.internal.observe.CallSite;
import jmpi.internal.observe.Observation;
import org.jspecify.annotations.Nullable;

/** One rank, from joining its job to leaving it. */
public final class Session implements Mpi, Participant {
  private final Job job;
  private final Engine engine;
  private final Connections connections;
  private final Endpoint endpoint;
  private final @Nullable Observation observation;

  private final Intracomm plainSelf;
  private final Communicator world;
  private final Communicator self;
  private final Services services;
  private @Nullable Intercommunicator parent;

  private final Thread firstThread = Thread.currentThread();

  /** Made at the first question, which a short job never gets. */
  private @Nullable Pulse pulse;

  /** The loader of the rank's own classes, where ranks share a JVM. */
  private final @Nullable ClassLoader programs = Thread.currentThread().getContextClassLoader();

  /** Made where the program closed the library, for a report to name that line. */
  private volatile @Nullable Throwable closing;

  private Session(Job job) {
    this.job = job;
    this.observation = Observers.of(job);
    this.connections = new Connections(job, observation);
    this.endpoint = connections.endpoint();
    this.engine = endpoint.engine();
    Communicator plainWorld =
        new Intracomm(connections, Endpoint.WORLD_CONTEXT, Members.all(job), "world");
    this.plainSelf = new Intracomm(connections, endpoint.newContext(), Members.only(job), "self");
    this.world = observation == null ? plainWorld : observation.decorateResult(plainWorld);
    this.self =
        observation == null ? plainSelf : observation.decorateResult((Communicator) plainSelf);
    this.services = new Services(connections);
    endpoint.closedRanks().watchers().beforeTelling(new ClosingReport());
  }

  /** Joins the job that started this rank, or makes a world of one. */
  public static Session join() {
    Optional<Job> launched = Jobs.current();
    return join(launched.isPresent() ? launched.get() : InProcessJob.alone());
  }

  static Session join(Job job) {
    Session session = new Session(job);
    Observation observation = session.observation;
    if (observation != null) {
      observation.started(session.endpoint);
    }
    job.started(session);
    Optional<ProcessManager> processManager = job.processManager();
    if (processManager.isPresent() && processManager.get().parent().isPresent()) {
      int parent = processManager.get().parent().getAsInt();
      session.parent =
          CollectiveCalls.asOneCall(
              session.world, "init", plain -> Joining.meetParent((Intracomm) plain, parent));
    }
    return session;
  }

  @Override
  public Communicator world() {
    return world;
  }

  @Override
  public Communicator self() {
    return self;
  }

  @Override
  public Optional<Intercommunicator> parent() {
    return Optional.ofNullable(parent);
  }

  @Override
  public MemorySegment allocate(long bytes) {
    return connections.allocate(bytes);
  }

  @Override
  public Port openPort() {
    return services.openPort();
  }

  @Override
  public void publish(String service, String portName) {
    services.publish(service, portName);
  }

  @Override
  public boolean unpublish(String service) {
    return services.unpublish(service);
  }

  @Override
  public Optional<String> lookUp(String service) {
    return services.lookUp(service);
  }

  @Override
  public void close() {
    try {
      // As in MPI, these attributes' clean-up may still call the library.
      plainSelf.clearLabels();
    } finally {
      closeHandlesAndEndpoint();
    }
    engine.checkNotCrashed();
  }

  private void closeHandlesAndEndpoint() {
    if (closing == null) {
      closing = new Throwable();
    }
    try {
      Unclosed.closeAll(job);
    } finally {
      if (endpoint.close()) {
        if (observation != null) {
          observation.closing();
        }
        services.close();
        engine.hurry();
        job.closed();
      }
    }
  }

  @Override
  public boolean isDrained() {
    return engine.isDrained();
  }

  @Override
  public boolean isWriting() {
    return engine.isWriting();
  }

  @Override
  public List<Leftover> leftovers() {
    return Leftovers.of(endpoint);
  }

  @Override
  public void exiting() {
    if (observation != null) {
      observation.exiting();
    }
  }

  @Override
  public void asked(String topic, byte[] question) {
    if (topic.equals(Snapshot.PULSE_TOPIC)) {
      if (pulse == null) {
        pulse = new Pulse(endpoint, firstThread);
      }
      job.report(topic, new FieldWriter().number(pulse.take()).toBytes());
    } else if (topic.equals(Snapshot.TOPIC)) {
      Inspector.answer(endpoint, question, programs, closing);
    } else if (observation != null) {
      observation.asked(topic, question);
    }
  }

  @Override
  public void fail(String reason) {
    engine.failAll(new Failure(Kind.ABORTED, reason));
    connections.postbox().fail(reason);
  }

  @Override
  public void release() {
    connections.close();
  }

  @Override
  public void posted(int peer, byte[] letter) {
    connections.postbox().put(peer, letter);
  }

  @Override
  public void lost(int peer, String reason) {
    connections.lost(peer, reason);
  }

  @Override
  public void left(int peer) {
    connections.left(peer);
  }

  /** Not a lambda, whose first use would delay every start. */
  private final class ClosingReport implements Runnable {
    @Override
    public void run() {
      String place = CallSite.of(Objects.requireNonNull(closing).getStackTrace()).place();
      if (!place.equals(Snapshot.UNKNOWN_PLACE)) {
        job.report(Snapshot.CLOSING_TOPIC, new FieldWriter().text(place).toBytes());
      }
    }
  }
}
