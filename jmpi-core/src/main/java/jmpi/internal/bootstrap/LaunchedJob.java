package jmpi.internal.bootstrap;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import jmpi.MpiException;
import jmpi.internal.control.AgentTicket;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.control.JobDescription;
import jmpi.internal.control.World;
import org.jspecify.annotations.Nullable;

/**
 * The job of a rank that jmpirun started. Every rank's start waits for this code, so it uses no
 * lambda and no string concatenation, whose first use costs a JVM tens of milliseconds.
 */
final class LaunchedJob implements Job {
  private static final int MAX_CAUSES = 16;
  private static final int MAX_TRACE_CHARS = 1 << 20;
  private static final long FULL_HEAP_PAUSE_MILLIS = 50;

  private final int rank;
  private final String id;
  private final AgentChannel channel;
  private final Map<Class<?>, Object> sharedInJvm;
  private final RankEnding ending;
  private final AtomicBoolean joined = new AtomicBoolean();
  private final Replies mail = new Replies();
  private final KnownJob known = new KnownJob();
  private final PeerEvents news = new PeerEvents();
  private final List<String> folders = sharedMemoryFolders();

  /** Made ahead, since it is for when nothing more can be made. */
  private final byte[] heapIsFull;

  private volatile @Nullable World world;
  private @Nullable LaunchedResizeControl resizeControl;

  private LaunchedJob(AgentTicket ticket, int rank, Map<Class<?>, Object> sharedInJvm)
      throws IOException {
    this.rank = rank;
    this.sharedInJvm = sharedInJvm;
    id = ticket.jobId();
    channel = new AgentChannel(ticket, rank);
    ending = new RankEnding(this);
    heapIsFull =
        channel.encode(FrameKind.ABORT, abortBody(1, fullHeap(), "", new OutOfMemoryError()));
  }

  /** Opens the control channel, whose loss from then on halts this JVM. */
  static LaunchedJob connect(int rank, Map<Class<?>, Object> sharedInJvm) {
    LaunchedJob job;
    try {
      String ticket = Objects.requireNonNull(System.getenv(AgentTicket.VARIABLE));
      job = new LaunchedJob(AgentTicket.parse(ticket), rank, sharedInJvm);
    } catch (IOException e) {
      throw new MpiException(
          MpiException.Kind.STATE,
          "rank " + rank + " cannot join its job: it has called init before, or jmpirun has ended",
          e);
    }
    Thread control = job.new ControlThread();
    control.setDaemon(true);
    AbortOnThrow.watch(job, control);
    AbortOnThrow.watchOtherThreads(job);
    control.start();
    job.ending.watchForExit();
    return job;
  }

  /** Tells the agent that this rank has called init, and learns the job. */
  void join() {
    if (joined.getAndSet(true)) {
      throw new MpiException(MpiException.Kind.STATE, "rank " + rank + " has called init before");
    }
    channel.send(FrameKind.JOIN, new FieldWriter().texts(folders).toBytes());
    if (Boolean.parseBoolean(Jobs.ownSetting("close.at.exit"))) {
      ending.closeAtExit(this::threw);
    }
    try {
      world = World.read(mail.take(Replies.WELCOME));
    } catch (ProtocolException e) {
      throw unreadable(e);
    }
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return ownWorld().size();
  }

  @Override
  public int firstRank() {
    return ownWorld().first();
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public byte[] secret() {
    return HexFormat.of().parseHex(known.get().secret());
  }

  @Override
  public int hostOf(int peer) {
    return known.having(peer).hostOfRank().get(peer);
  }

  @Override
  public String hostName(int peer) {
    return known.having(peer).hostNames().get(hostOf(peer));
  }

  @Override
  public List<InetAddress> addressesOf(int peer) {
    return known.having(peer).addresses().get(hostOf(peer));
  }

  @Override
  public boolean sharesJvmWith(int peer) {
    List<Integer> jvms = known.having(peer).jvmOfRank();
    return jvms.get(peer).equals(jvms.get(rank));
  }

  @Override
  public <T> T sharedInJvm(Class<T> type, Supplier<T> maker) {
    synchronized (sharedInJvm) {
      Object instance = sharedInJvm.get(type);
      if (instance == null) {
        instance = maker.get();
        sharedInJvm.put(type, instance);
      }
      return type.cast(instance);
    }
  }

  @Override
  public Optional<String> setting(String name) {
    if (name.equals("tcp.bind.auto")) {
      return Optional.of(Boolean.toString(chosenSetting("tcp.bind") == null));
    }
    String chosen = chosenSetting(name);
    return Optional.ofNullable(
        chosen != null ? chosen : known.get().settings().get(JobDescription.DEFAULT.concat(name)));
  }

  private @Nullable String chosenSetting(String name) {
    Map<String, String> given = known.get().settings();
    String own = Jobs.ownSetting(name);
    boolean yields =
        own != null && own.isBlank() && given.containsKey(JobDescription.DEFAULT.concat(name));
    return given.containsKey(name) ? given.get(name) : yields ? null : own;
  }

  private static List<String> sharedMemoryFolders() {
    String temporary = new File(System.getProperty("java.io.tmpdir")).getAbsolutePath();
    String chosen = Jobs.ownSetting("shm.dir");
    return chosen == null
        ? List.of(JobFiles.MEMORY_FOLDER, temporary)
        : List.of(JobFiles.MEMORY_FOLDER, temporary, new File(chosen).getAbsolutePath());
  }

  @Override
  public List<byte[]> exchange(byte[] address) {
    channel.send(FrameKind.RANK_ADDRESS, address);
    FieldReader in = mail.take(Replies.RANK_ADDRESSES);
    try {
      List<byte[]> addresses = new ArrayList<>();
      for (int left = in.count(); left > 0; left--) {
        addresses.add(in.bytes());
      }
      return addresses;
    } catch (ProtocolException e) {
      throw unreadable(e);
    }
  }

  @Override
  public void notice(String text) {
    channel.send(FrameKind.NOTICE, new FieldWriter().text(text).toBytes());
  }

  @Override
  public void report(String topic, byte[] data) {
    channel.send(FrameKind.REPORT, new FieldWriter().text(topic).bytes(data).toBytes());
  }

  @Override
  public void abort(int status, String reason) {
    String deed = reason.isEmpty() ? "aborted the job" : "aborted the job: " + reason;
    endJob(channel.encode(FrameKind.ABORT, abortBody(status, deed, "", null)));
  }

  /** Ends the job because of an exception. jmpirun prints the first trace, so not every rank's. */
  void threw(Throwable thrown) {
    byte[] frame;
    try {
      StringWriter trace = new StringWriter();
      thrown.printStackTrace(new PrintWriter(trace));
      trace.getBuffer().setLength(Math.min(trace.getBuffer().length(), MAX_TRACE_CHARS));
      String details = trace.toString().stripTrailing();
      frame = channel.encode(FrameKind.ABORT, abortBody(1, "threw an exception:", details, thrown));
    } catch (OutOfMemoryError | NoClassDefFoundError e) {
      // The latter is of a class that the full heap has kept from being initialised.
      frame = heapIsFull;
    }
    endJob(frame);
  }

  private static String fullHeap() {
    return "threw an OutOfMemoryError: its Java heap of "
        .concat(Long.toString(Runtime.getRuntime().maxMemory() >> 20))
        .concat(" MiB is full; give it more with -J-Xmx, or use more ranks or hosts");
  }

  private static boolean blamesPeer(@Nullable Throwable thrown) {
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
      if (cause instanceof MpiException error && error.kind() == MpiException.Kind.PEER_LOST) {
        return true;
      }
    }
    return false;
  }

  private static byte[] abortBody(
      int status, String reason, String details, @Nullable Throwable thrown) {
    ClosedRankException closed = thrown == null ? null : ClosedRankException.behind(thrown);
    FieldWriter body = new FieldWriter().number(status).text(reason).text(details);
    body.flag(blamesPeer(thrown)).flag(thrown != null);
    return body.number(closed == null ? Frame.NO_RANK : closed.rank()).toBytes();
  }

  private void endJob(byte[] abortFrame) {
    try {
      System.out.flush();
      System.err.flush();
    } catch (OutOfMemoryError expected) {
      // The cause matters more than the last of the output.
    }
    channel.send(abortFrame);
    awaitEndOfJvm();
  }

  /** Never returns: the agent ends this process, or its loss does. */
  static void awaitEndOfJvm() {
    while (true) {
      Thread.interrupted();
      LockSupport.park();
    }
  }

  @Override
  public void started(Participant participant) {
    ending.started(participant);
    try {
      news.started(participant);
    } catch (ProtocolException e) {
      throw unreadable(e);
    }
  }

  @Override
  public void closed() {
    ending.closed();
  }

  @Override
  public Optional<ProcessManager> processManager() {
    return Optional.of(new LaunchedProcessManager(this));
  }

  @Override
  public Optional<ResizeControl> resizeControl() {
    return ownWorld().isSpawned() ? Optional.empty() : Optional.of(ownResizeControl());
  }

  private synchronized LaunchedResizeControl ownResizeControl() {
    if (resizeControl == null) {
      resizeControl = new LaunchedResizeControl(this, mail);
    }
    return resizeControl;
  }

  /** Asks jmpirun, and waits for the answer. */
  FieldReader ask(FrameKind kind, FieldWriter question) {
    int slot = mail.reserve();
    channel.send(kind, new FieldWriter().number(slot).bytes(question.toBytes()).toBytes());
    return mail.take(slot);
  }

  AgentChannel channel() {
    return channel;
  }

  RankEnding ending() {
    return ending;
  }

  World ownWorld() {
    return Objects.requireNonNull(world);
  }

  MpiException unreadable(ProtocolException e) {
    return new MpiException(
        MpiException.Kind.STATE, "rank " + rank + " and jmpirun are of different versions", e);
  }

  private final class ControlThread extends Thread {
    ControlThread() {
      super("jmpi-control");
    }

    @Override
    public void run() {
      try {
        while (true) {
          receive(next());
        }
      } catch (IOException e) {
        if (!ending.isLeaving()) {
          halt();
        }
      }
    }

    /** The program may catch its own OutOfMemoryError and free the heap, so a frame can wait. */
    private Frame next() throws IOException {
      for (boolean full = false; ; full = true) {
        try {
          if (full) {
            Thread.sleep(FULL_HEAP_PAUSE_MILLIS);
          }
          return channel.receive();
        } catch (OutOfMemoryError | InterruptedException expected) {
          // The channel gives the same frame again.
        }
      }
    }

    private void receive(Frame frame) throws ProtocolException {
      FrameKind kind = frame.kind();
      // No switch, for which a class would be loaded at every rank's start.
      if (kind == FrameKind.WELCOME) {
        FieldReader body = frame.fields();
        known.update(JobDescription.read(body));
        mail.put(Replies.WELCOME, body);
      } else if (kind == FrameKind.RANK_ADDRESSES) {
        mail.put(Replies.RANK_ADDRESSES, frame.fields());
      } else if (kind == FrameKind.ALL_CLOSED && frame.rank() == Frame.NO_RANK) {
        ending.allClosed();
      } else if (kind == FrameKind.ASK) {
        asked(frame);
      } else {
        receiveChange(frame, frame.fields());
      }
    }

    private void receiveChange(Frame frame, FieldReader body) throws ProtocolException {
      switch (frame.kind()) {
        case UPDATE -> known.update(JobDescription.read(body));
        case ANSWER -> mail.put(body.number(), new FieldReader(body.bytes()));
        case ALL_CLOSED -> ending.spare();
        case LETTER, PEER_LOST, PEER_LEFT -> news.take(frame);
        default -> ownResizeControl().receive(frame);
      }
    }

    private void asked(Frame frame) throws ProtocolException {
      Participant running = ending.participant();
      try {
        FieldReader body = frame.fields();
        if (running != null) {
          running.asked(body.text(), body.bytes());
        }
      } catch (OutOfMemoryError expected) {
        // Whoever asks does without the answer of a rank that is busy.
      }
    }

    private void halt() {
      try {
        JobFiles.remove(id, folders);
      } finally {
        Runtime.getRuntime().halt(1);
      }
    }
  }
}
