package jmpi.internal.runtime;

import java.util.Optional;
import jmpi.Communicator;
import jmpi.Intercommunicator;
import jmpi.Mpi;
import jmpi.MpiException.Kind;
import jmpi.Port;
import jmpi.internal.bootstrap.FieldWriter;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.bootstrap.Jobs;
import jmpi.internal.bootstrap.Participant;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.internal.bootstrap.Switchboard;
import jmpi.internal.closing.Unclosed;
import jmpi.internal.diagnosis.Inspector;
import jmpi.internal.engine.Engine;
import jmpi.internal.engine.Operation.Failure;
import jmpi.internal.messaging.Endpoint;
import jmpi.internal.observe.Observation;
import org.jspecify.annotations.Nullable;

/** One rank, from joining its job to leaving it. */
public final class Session implements Mpi, Participant {
  private final Job job;
  private final Engine engine;
  private final Neighbourhood neighbourhood;
  private final Endpoint endpoint;
  private final Comm world;
  private final Comm self;
  private final Services services;
  private @Nullable Intercommunicator parent;

  /** The loader of the rank's own classes, where ranks share a JVM. */
  private final @Nullable ClassLoader programs = Thread.currentThread().getContextClassLoader();

  /** Made where the program closed the library, for a report to name that line. */
  private volatile @Nullable Throwable closing;

  private Session(Job job) {
    this.job = job;
    this.neighbourhood = new Neighbourhood(job);
    this.endpoint = neighbourhood.endpoint();
    this.engine = endpoint.engine();
    this.world = new Comm(neighbourhood, Endpoint.WORLD_CONTEXT, Members.all(job), "world");
    this.self = new Comm(neighbourhood, endpoint.newContext(), Members.only(job), "self");
    this.services = new Services(neighbourhood);
  }

  /** Joins the job that started this rank, or makes a world of one. */
  public static Session join() {
    Optional<Job> launched = Jobs.current();
    return join(launched.isPresent() ? launched.get() : InProcessJob.alone());
  }

  static Session join(Job job) {
    Session session = new Session(job);
    Observation observation = session.engine.observation();
    if (observation != null) {
      observation.started(session.endpoint);
    }
    job.started(session);
    Optional<Switchboard> switchboard = job.switchboard();
    if (switchboard.isPresent() && switchboard.get().parent().isPresent()) {
      session.parent = Joining.meetParent(session.world, switchboard.get().parent().getAsInt());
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
      self.labels().clear();
    } finally {
      closeHandlesAndEndpoint();
    }
  }

  private void closeHandlesAndEndpoint() {
    try {
      Unclosed.closeAll(job);
    } finally {
      if (endpoint.close()) {
        closing = new Throwable();
        Observation observation = engine.observation();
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
  public void exiting() {
    Observation observation = engine.observation();
    if (observation != null) {
      observation.exiting();
    }
  }

  @Override
  public void asked(String topic, byte[] question) {
    Observation observation = engine.observation();
    if (topic.equals(Snapshot.PULSE_TOPIC)) {
      job.report(topic, new FieldWriter().number((int) engine.sleepingWait()).toBytes());
    } else if (topic.equals(Snapshot.TOPIC)) {
      Inspector.answer(endpoint, question, programs, closing);
    } else if (observation != null) {
      observation.asked(topic, question);
    }
  }

  @Override
  public void fail(String reason) {
    engine.failAll(new Failure(Kind.ABORTED, reason));
    neighbourhood.postbox().fail(reason);
  }

  @Override
  public void release() {
    neighbourhood.close();
  }

  @Override
  public void posted(int peer, byte[] letter) {
    neighbourhood.postbox().put(peer, letter);
  }

  @Override
  public void lost(int peer, String reason) {
    neighbourhood.lost(peer, reason);
  }

  @Override
  public void left(int peer) {
    neighbourhood.left(peer);
  }
}
