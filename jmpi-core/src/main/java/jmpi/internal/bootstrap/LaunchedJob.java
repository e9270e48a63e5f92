package jmpi.internal.bootstrap;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import jmpi.MpiException;
import jmpi.internal.control.AgentTicket;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.ToRank;
import jmpi.internal.control.World;
import org.jspecify.annotations.Nullable;

/**
 * The job of a rank that jmpirun started. Every rank's start waits for this code, so it uses no
 * lambda and no string concatenation, whose first use costs a JVM tens of milliseconds.
 */
final class LaunchedJob implements Job {

  private final int rank;
  private final String id;
  private final AgentChannel channel;
  private final Map<Class<?>, Object> sharedInJvm;
  private final RankEnding ending;
  private final Aborts aborts;
  private final AtomicBoolean joined = new AtomicBoolean();
  private final Replies replies = new Replies();
  private final KnownJob known = new KnownJob();
  private final PeerEvents peerEvents = new PeerEvents();
  private final List<String> folders = sharedMemoryFolders();

  private volatile @Nullable World world;
  private @Nullable LaunchedResizeControl resizeControl;

  private LaunchedJob(AgentTicket ticket, int rank, Map<Class<?>, Object> sharedInJvm)
      throws IOException {
    this.rank = rank;
    this.sharedInJvm = sharedInJvm;
    id = ticket.jobId();
    channel = new AgentChannel(ticket, rank);
    ending = new RankEnding(this);
    aborts = new Aborts(channel);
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
    Thread control = new ControlThread(job);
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
    channel.send(new FromRank.Joined(folders));
    if (Boolean.parseBoolean(Jobs.ownSetting("close.at.exit"))) {
      ending.closeAtExit(this::threw);
    }
    world = ((ToRank.Welcome) replies.take(Replies.WELCOME)).world();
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
    return known.setting(name);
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
    channel.send(new FromRank.Address(address));
    return ((ToRank.Addresses) replies.take(Replies.ADDRESSES)).addresses();
  }

  @Override
  public void notice(String text) {
    channel.send(new FromRank.Notice(text));
  }

  @Override
  public void report(String topic, byte[] data) {
    channel.send(new FromRank.Report(topic, data));
  }

  @Override
  public void abort(int status, String reason) {
    aborts.abort(status, reason);
  }

  /** Ends the job because of an exception. */
  void threw(Throwable thrown) {
    aborts.threw(thrown);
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
    peerEvents.started(participant);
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

  synchronized LaunchedResizeControl ownResizeControl() {
    if (resizeControl == null) {
      resizeControl = new LaunchedResizeControl(this);
    }
    return resizeControl;
  }

  /** Sends jmpirun the question that is made from a new number, and waits for the answer. */
  ToRank ask(IntFunction<FromRank> question) {
    int number = replies.nextQuestion();
    channel.send(question.apply(number));
    return replies.take(number);
  }

  void removeFiles() {
    JobFiles.remove(id, folders);
  }

  KnownJob known() {
    return known;
  }

  Replies replies() {
    return replies;
  }

  PeerEvents peerEvents() {
    return peerEvents;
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
}
