package jmpi.internal.observe;

import java.util.Objects;
import jmpi.Data;
import jmpi.PointToPoint;
import jmpi.Request;
import jmpi.SendMode;
import jmpi.internal.collective.CollectiveArguments;
import jmpi.internal.datatype.View;
import jmpi.internal.messaging.Scope;
import org.jspecify.annotations.Nullable;

/**
 * A call that the program has made. Each thread has one of these and uses it for all its calls, so
 * that observing allocates nothing; an observer copies what it wants to keep.
 */
public final class UserCall implements AutoCloseable {
  /** What a call does, as far as observers tell calls apart. */
  public enum Kind {
    SEND,
    RECEIVE,
    SEND_RECEIVE,
    PROBE,
    /** A probe that takes the message, which is its result. */
    CLAIM,
    /** The receive of a claimed message, which is its {@link UserCall#subject}. */
    RECEIVE_CLAIMED,
    /** A collective that moves the program's data: see {@link UserCall#collective}. */
    COLLECTIVE,
    /** Any other call that all ranks make together: split, fence, a file's writeAll. */
    JOINT,
    /** Waits until all of its requests are complete. */
    AWAIT,
    /** Tests requests, or waits for some of them. */
    POLL,
    CANCEL,
    /** Leaves its request to a future. */
    HAND_OVER,
    /** A window's put, get or accumulation. */
    ACCESS,
    /** Anything else, such as a lock or a read from a file. */
    OTHER
  }

  /** When the work is done. */
  public enum Form {
    BLOCKING,
    /** The result is a running request. Each start of a persistent request has this form. */
    STARTED,
    /** The result is a persistent request. */
    PREPARED
  }

  /** What the call that sets up a persistent request has in common with each of its starts. */
  public static final class Setup {
    public @Nullable Object observersNote;
  }

  private static final Request[] NO_REQUESTS = {};

  public Kind kind = Kind.OTHER;
  public Form form = Form.BLOCKING;

  /** The API's name for the call, such as {@code startSend} or {@code Window.fence}. */
  public String name = "";

  /** The communicator; a window or a file has one of its own. */
  @SuppressWarnings("NullAway.Init") // Set before any observer sees the call.
  public Scope scope;

  /** What the call sends, or empty. */
  public Data sent = View.EMPTY;

  /** What it receives into, or empty. A broadcast's data is here on the root too. */
  public Data received = View.EMPTY;

  /** The rank that it sends to, a window's target, or the root of a {@link Kind#JOINT} call. */
  public int destination;

  public int sendTag;
  public SendMode mode = SendMode.STANDARD;
  public int source;
  public int receiveTag;

  /** Only in a call of the kind {@link Kind#COLLECTIVE}. */
  private @Nullable CollectiveArguments collective;

  /** The requests that it waits for, tests or cancels. */
  public Request[] requests = NO_REQUESTS;

  /**
   * The claimed message, window or file that it was called on, or a persistent request's {@link
   * Setup}.
   */
  public @Nullable Object subject;

  /** At the end: whether the call returned and did not throw. */
  public boolean returned;

  /** At the end: the object that it returned, such as a status or a request. */
  public @Nullable Object result;

  /** Free for the one observer that measures time, to keep a value from begin to end. */
  public long token;

  /** Free likewise for the one observer that checks. */
  public @Nullable Object observersNote;

  private final Observer observer;
  private final Request[] oneRequest = new Request[1];
  private boolean running;

  UserCall(Observer observer) {
    this.observer = observer;
  }

  boolean isRunning() {
    return running;
  }

  UserCall reset(Scope newScope, Kind newKind, Form newForm, String newName) {
    scope = newScope;
    kind = newKind;
    form = newForm;
    name = newName;
    destination = PointToPoint.NO_RANK;
    source = PointToPoint.NO_RANK;
    returned = false;
    return this;
  }

  public UserCall sending(Data data, int rank, int tag, SendMode sendMode) {
    sent = data;
    destination = rank;
    sendTag = tag;
    mode = sendMode;
    return this;
  }

  public UserCall receiving(Data into, int rank, int tag) {
    received = into;
    source = rank;
    receiveTag = tag;
    return this;
  }

  public CollectiveArguments collective() {
    return Objects.requireNonNull(collective);
  }

  UserCall with(CollectiveArguments arguments) {
    collective = arguments;
    return moving(arguments.in, arguments.out);
  }

  UserCall moving(Data out, Data in) {
    sent = out;
    received = in;
    return this;
  }

  public UserCall of(Object newSubject) {
    subject = newSubject;
    return this;
  }

  public UserCall on(Request request) {
    oneRequest[0] = request;
    return on(oneRequest);
  }

  public UserCall on(Request[] several) {
    requests = several;
    return this;
  }

  /** Shows the call to the observers. */
  public UserCall begin() {
    running = true;
    try {
      observer.begin(this);
    } catch (RuntimeException | Error e) {
      forget();
      throw e;
    }
    return this;
  }

  /** Notes that the call has not thrown. */
  public void returns() {
    returned = true;
  }

  /** Notes the call's result, and passes it on. */
  public <T> T returns(T value) {
    returned = true;
    result = value;
    return value;
  }

  @Override
  public void close() {
    try {
      observer.end(this);
    } finally {
      forget();
    }
  }

  private void forget() {
    running = false;
    sent = View.EMPTY;
    received = View.EMPTY;
    requests = NO_REQUESTS;
    subject = null;
    collective = null;
    result = null;
    observersNote = null;
  }
}
