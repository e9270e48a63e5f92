package jmpi.internal.file;

import static jmpi.ParallelFile.Mode.READ;
import static jmpi.ParallelFile.Mode.WRITE;
import static jmpi.internal.collective.CollectiveCalls.asOneCall;
import static jmpi.internal.collective.CollectiveCalls.scopeOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Op;
import jmpi.ParallelFile;
import jmpi.Request;
import jmpi.internal.closing.Unclosed;
import jmpi.internal.collective.AllOrNone;
import jmpi.internal.messaging.Scope;
import jmpi.internal.text.IoErrors;
import jmpi.internal.window.ClosingWindow;
import jmpi.internal.window.Windows;

/** The one implementation of {@link ParallelFile}; here, its pointers and its collective calls. */
public final class OpenFile implements ParallelFile, Unclosed.Handle {
  private final Communicator ranks;
  private final AllOrNone agreement;
  private final FileThread thread;
  private final FileAccesses accesses;
  private final SharedPointer shared;
  private final AtomicLong own = new AtomicLong();
  private final Unclosed unclosed;
  private volatile boolean viewsDiffer;

  private OpenFile(Communicator ranks, Path path, Set<Mode> modes, FileThread thread) {
    this.ranks = ranks;
    this.thread = thread;
    agreement = new AllOrNone(ranks);
    accesses = new FileAccesses(scopeOf(ranks), path, modes, thread);
    agreement.all(() -> own.set(modes.contains(Mode.APPEND) ? size() : 0));
    boolean temporary = modes.contains(Mode.DELETE_ON_CLOSE);
    shared = new SharedPointer(ranks, own.get(), temporary ? () -> discard(path) : () -> {});
    unclosed = Unclosed.of(scopeOf(ranks).endpoint().job());
  }

  public static ParallelFile open(Communicator communicator, Path path, Mode[] asked) {
    return asOneCall(communicator, "ParallelFile.open", plain -> openOn(plain, path, asked));
  }

  private static ParallelFile openOn(Communicator communicator, Path path, Mode[] asked) {
    // Unlike a duplicate, this copies none of the user's attributes.
    Communicator ranks = communicator.split(0, 0);
    AllOrNone agreement = new AllOrNone(ranks);
    Set<Mode> modes = Modes.of(asked);
    agreement.same("modes to open " + path, Modes.code(modes));
    if (!modes.contains(WRITE) && Modes.creates(modes)) {
      throw scopeOf(communicator)
          .error(Kind.ARGUMENT, "cannot create " + path + " without the mode WRITE");
    }
    FileThread thread = new FileThread(scopeOf(communicator), path);
    boolean creates = ranks.rank() == 0 && Modes.creates(modes);
    Set<StandardOpenOption> options = Modes.options(modes, creates);
    try {
      agreement.all(creates ? () -> thread.open(options) : () -> {});
      agreement.all(creates ? () -> {} : () -> thread.open(options));
      OpenFile file = new OpenFile(ranks, path, modes, thread);
      file.unclosed.add(file);
      return file;
    } catch (MpiException e) {
      thread.close();
      throw e;
    }
  }

  public static void delete(Path path) {
    try {
      Files.delete(path);
    } catch (IOException e) {
      throw new MpiException(Kind.IO, "cannot delete " + path + ": " + IoErrors.reason(e), e);
    }
  }

  @Override
  public void setView(
      long displacement, Datatype element, Datatype layout, Representation representation) {
    accesses.check("set a view of", null);
    FileView view = new FileView(displacement, element, layout, representation);
    agreement.all(
        () -> {
          String problem = view.problem();
          if (problem != null) {
            String verb = "see %s in %s from byte %d of".formatted(element, layout, displacement);
            throw accesses.error(Kind.TYPE, verb, problem);
          }
        });
    viewsDiffer = !agreement.isSame(view.fingerprint());
    accesses.view = view;
    own.set(0);
    agreement.first(() -> shared.set(0));
  }

  @Override
  public long byteOffset(long offset) {
    accesses.check("find an offset in", null);
    FileView view = accesses.view;
    long position = accesses.positionOf("find an offset in", offset, 0);
    return view.layout().size() == 0 ? view.displacement() : view.addressOf(position);
  }

  @Override
  public long endOffset() {
    return accesses.view.offsetOf(size());
  }

  @Override
  public long size() {
    accesses.check("measure", null);
    return thread.call("measure", Disk::size);
  }

  @Override
  public void setSize(long bytes) {
    resize("resize", bytes, disk -> disk.setSize(bytes));
  }

  @Override
  public void preallocate(long bytes) {
    resize("preallocate", bytes, disk -> disk.preallocate(bytes));
  }

  @Override
  public long readAt(long offset, Data into) {
    return accesses.perform(READ, offset, into);
  }

  @Override
  public void writeAt(long offset, Data data) {
    accesses.perform(WRITE, offset, data);
  }

  @Override
  public long readAtAll(long offset, Data into) {
    accesses.check("read", READ);
    long[] bytes = {0};
    agreement.all(() -> bytes[0] = readAt(offset, into));
    return bytes[0];
  }

  @Override
  public void writeAtAll(long offset, Data data) {
    accesses.check("write", WRITE);
    Transfer[] transfer = new Transfer[1];
    agreement.all(() -> transfer[0] = accesses.transfer(WRITE, offset, data));
    boolean pays = !isAtomic() && ranks.size() > 1 && TwoPhaseWrite.pays(transfer[0]);
    if (ranks.allReduce(pays, Op.LOGICAL_OR)) {
      finishStarted();
      new TwoPhaseWrite(ranks, thread, transfer[0]).run();
    } else {
      agreement.all(() -> writeAt(offset, data));
    }
  }

  @Override
  public Request startReadAt(long offset, Data into) {
    return accesses.start(READ, offset, into);
  }

  @Override
  public Request startWriteAt(long offset, Data data) {
    return accesses.start(WRITE, offset, data);
  }

  @Override
  public long position() {
    accesses.check("tell the position in", null);
    return own.get();
  }

  @Override
  public void seek(long offset) {
    accesses.check("seek in", null);
    accesses.positionOf("seek in", offset, 0);
    own.set(offset);
  }

  @Override
  public long read(Data into) {
    return readAt(ownTurn(READ, into), into);
  }

  @Override
  public void write(Data data) {
    writeAt(ownTurn(WRITE, data), data);
  }

  @Override
  public long readAll(Data into) {
    return readAtAll(own.getAndAdd(agreedElementsOf(READ, into)), into);
  }

  @Override
  public void writeAll(Data data) {
    writeAtAll(own.getAndAdd(agreedElementsOf(WRITE, data)), data);
  }

  @Override
  public Request startRead(Data into) {
    return startReadAt(ownTurn(READ, into), into);
  }

  @Override
  public Request startWrite(Data data) {
    return startWriteAt(ownTurn(WRITE, data), data);
  }

  @Override
  public long sharedPosition() {
    accesses.check("tell the position in", null);
    return shared.advance(0);
  }

  @Override
  public void seekShared(long offset) {
    accesses.check("seek in", null);
    accesses.positionOf("seek in", agreement.same("offset to seekShared", offset), 0);
    agreement.first(() -> shared.set(offset));
  }

  @Override
  public long readShared(Data into) {
    return readAt(sharedTurn(READ, into), into);
  }

  @Override
  public void writeShared(Data data) {
    writeAt(sharedTurn(WRITE, data), data);
  }

  @Override
  public long readOrdered(Data into) {
    return readAtAll(orderedTurn(READ, into), into);
  }

  @Override
  public void writeOrdered(Data data) {
    writeAtAll(orderedTurn(WRITE, data), data);
  }

  @Override
  public Request startReadShared(Data into) {
    return startReadAt(sharedTurn(READ, into), into);
  }

  @Override
  public Request startWriteShared(Data data) {
    return startWriteAt(sharedTurn(WRITE, data), data);
  }

  @Override
  public void setAtomic(boolean atomic) {
    accesses.check("set the atomicity of", null);
    finishStarted();
    agreement.same("atomicity", atomic ? 1 : 0);
    ClosingWindow turns = accesses.turns;
    if (atomic && turns == null) {
      accesses.turns = Windows.createInner(ranks, Data.of(new byte[0]), () -> {});
    } else if (!atomic && turns != null) {
      accesses.turns = null;
      turns.leave("");
    }
  }

  @Override
  public boolean isAtomic() {
    return accesses.turns != null;
  }

  @Override
  public void sync() {
    accesses.check("sync", null);
    agreement.all(thread::sync);
  }

  @Override
  public void closeCollectively() {
    accesses.check("close", null);
    leave();
    shared.window().awaitOthers();
  }

  @Override
  public void close() {
    if (!accesses.closed && leave()) {
      shared.window().awaitOthersUnlessThrowing();
    }
  }

  @Override
  public void closeAlone() {
    leave();
  }

  /**
   * Finishes this rank's accesses, and tells the others whether they succeeded. Returns whether
   * there is anything to wait for.
   */
  private boolean leave() {
    accesses.closed = true;
    unclosed.remove(this);
    try {
      thread.close();
    } catch (MpiException e) {
      leaveWindows(String.valueOf(e.getMessage()));
      throw e;
    }
    return leaveWindows("");
  }

  private boolean leaveWindows(String problem) {
    ClosingWindow turns = accesses.turns;
    if (turns != null) {
      turns.leave("");
    }
    return shared.window().leave(problem);
  }

  private void resize(String verb, long bytes, FileThread.Chore chore) {
    accesses.check(verb, WRITE);
    finishStarted();
    if (agreement.same("size to " + verb, bytes) < 0) {
      throw accesses.error(Kind.ARGUMENT, verb, "the size " + bytes + " is negative");
    }
    agreement.first(() -> thread.run(verb, chore));
  }

  /** Keeps this rank's nonblocking accesses ahead of what another rank does next on its behalf. */
  private void finishStarted() {
    thread.run("wait for", _ -> {});
  }

  private long ownTurn(Mode mode, Data data) {
    return own.getAndAdd(accesses.elementsOf(mode, data));
  }

  private long sharedTurn(Mode mode, Data data) {
    checkViewsAreEqual();
    return shared.advance(accesses.elementsOf(mode, data));
  }

  /** The last rank's scan is the total, so it moves the pointer for all. */
  private long orderedTurn(Mode mode, Data data) {
    checkViewsAreEqual();
    long elements = agreedElementsOf(mode, data);
    long upToMine = ranks.scan(elements, Op.SUM);
    int last = ranks.size() - 1;
    long start = ranks.broadcast(ranks.rank() == last ? shared.advance(upToMine) : 0L, last);
    return start + upToMine - elements;
  }

  /** In different views one offset means different bytes, so turns would overlap. */
  private void checkViewsAreEqual() {
    if (viewsDiffer) {
      throw accesses.error(Kind.STATE, "use the shared pointer of", "the ranks' views differ");
    }
  }

  private long agreedElementsOf(Mode mode, Data data) {
    accesses.check("access", mode);
    long[] elements = {0};
    agreement.all(() -> elements[0] = accesses.elementsOf(mode, data));
    return elements[0];
  }

  private static void discard(Path path) {
    path.toFile().delete();
  }

  /** The scope of its own communicator. */
  public Scope scope() {
    return scopeOf(ranks);
  }
}
