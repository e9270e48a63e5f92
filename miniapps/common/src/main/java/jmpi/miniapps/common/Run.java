package jmpi.miniapps.common;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Supplier;
import jmpi.Communicator;
import jmpi.Malleable;
import jmpi.MpiException;
import jmpi.Op;
import jmpi.internal.text.Arguments;
import jmpi.internal.text.CommandException;
import org.jspecify.annotations.Nullable;

/** One rank's view of a run: its peers, its arguments, its output and its ways to fail. */
public final class Run {
  private final Path folder;
  private final Arguments arguments;
  private final PrintStream out;
  private final Consumer<String> complaints;
  private final FilesInUse files = new FilesInUse();
  private final Drafts drafts = new Drafts();
  private Runnable onSuccess = () -> {};
  private Communicator world;
  private final boolean wantsWarmUp;
  private @Nullable Malleable job;
  private OptionalDouble warmUpSeconds = OptionalDouble.empty();

  /** Set in the run that a pass of the warm-up gets. */
  private @Nullable WarmUp warmUp;

  /** Whether this rank waits to join a running job, which has done its own checks and printing. */
  private boolean joining;

  Run(
      Communicator world,
      Path folder,
      Arguments arguments,
      PrintStream out,
      Consumer<String> complaints) {
    this.world = world;
    this.folder = folder;
    this.arguments = arguments;
    this.out = out;
    this.complaints = complaints;
    joining = Malleable.isNewcomer(world);
    wantsWarmUp = arguments.flag("--warm-up");
  }

  /**
   * Collective: with {@code --warm-up}, repeats a pass until the JIT has compiled it. The pass gets
   * a run that prints and writes nothing, with the arguments that have not been taken yet.
   */
  public void warmUp(Consumer<Run> pass) {
    if (!wantsWarmUp) {
      return;
    }
    double start = seconds();
    WarmUp shared = new WarmUp();
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
    try {
      while (true) {
        Run silent = new Run(world, folder, new Arguments(arguments.rest()), nowhere, _ -> {});
        silent.warmUp = shared;
        pass.accept(silent);
        silent.endStep();
      }
    } catch (WarmUp.Over expected) {
      // The timed run is not to pay for this one's garbage.
      System.gc();
      world.barrier();
      warmUpSeconds = OptionalDouble.of(seconds() - start);
    }
  }

  /** Collective: marks the end of a step, where a pass of the warm-up may be cut short. */
  public void endStep() {
    if (warmUp != null && warmUp.isOver(world)) {
      throw new WarmUp.Over();
    }
  }

  /** Whether the time to compile the program is kept out of the timed run. */
  public boolean warmsUp() {
    return wantsWarmUp || isWarmUp();
  }

  /** Whether this is a pass of the warm-up, which must write no file. */
  public boolean isWarmUp() {
    return warmUp != null;
  }

  /** How long the warm-up took, if there was one. */
  OptionalDouble warmUpSeconds() {
    return warmUpSeconds;
  }

  /** All ranks, as of the last safe point. */
  public Communicator world() {
    return world;
  }

  /**
   * Makes the run malleable. The program registers its state, and then calls {@link #safePoint}.
   * The name and the state's shape must tell the problem, since other arguments may change.
   */
  public Malleable malleable(String computation) {
    job = Malleable.of(world, computation);
    job.dependsOnlyOn("");
    return job;
  }

  /** Collective: {@link Malleable#safePoint}, which here does not return on a rank that leaves. */
  public Malleable.Outcome safePoint() {
    Malleable malleable = Objects.requireNonNull(job, "the run is not malleable");
    Malleable.Outcome outcome;
    try {
      outcome = malleable.safePoint();
    } catch (MpiException e) {
      // All ranks get these kinds together: a bad checkpoint, folder or setting, or no memory.
      throw switch (e.kind()) {
        case IO, ARGUMENT, BUFFER ->
            new AgreedFailure(CommandException.BAD_INPUT, String.valueOf(e.getMessage()), 0);
        default -> e;
      };
    }
    if (outcome == Malleable.Outcome.LEAVE) {
      throw new Dismissal();
    }
    world = malleable.world();
    joining = false;
    return outcome;
  }

  /** The command line, less the options that all miniapps have. */
  public Arguments arguments() {
    return arguments;
  }

  /** A file that the user named, in the working folder unless the name is absolute. */
  public Path path(String name) {
    try {
      return folder.resolve(name);
    } catch (InvalidPathException e) {
      throw CommandException.badInput("'" + name + "' is no file name: " + e.getReason());
    }
  }

  /**
   * The {@link #path} of a file to be read. Throws a {@link CommandException} if results are to go
   * there.
   */
  public Path input(String name) {
    Path file = path(name);
    if (isWarmUp() && Files.exists(file) && !Files.isRegularFile(file)) {
      throw CommandException.badInput(
          "--warm-up reads " + name + " twice, so it must be a regular file");
    }
    files.addInput(file);
    return file;
  }

  /** Prints text, on rank 0 only. */
  public void print(String text) {
    if (world.rank() == 0 && !joining) {
      out.print(text);
      out.flush();
    }
  }

  /** Prints as C's {@code printf} would, on rank 0 only. */
  public void printf(String format, Object... values) {
    if (world.rank() == 0) {
      print(CFormat.format(format, values));
    }
  }

  /** Prints a warning to standard error, on rank 0 only. */
  public void warn(String message) {
    if (world.rank() == 0 && !joining) {
      complaints.accept("warning: " + message);
    }
  }

  /**
   * Collective: does work that needs no communication and may throw a {@link CommandException}. If
   * it does on any rank, the run ends on all, and the lowest such rank prints its message. A
   * failure outside this method aborts the job instead.
   */
  public <T> T together(Supplier<T> work) {
    T value;
    try {
      value = work.get();
    } catch (CommandException failure) {
      throw agree(world.allReduce(world.rank(), Op.MIN), failure.status(), failure.getMessage());
    }
    int firstFailed = world.allReduce(world.size(), Op.MIN);
    if (firstFailed < world.size()) {
      throw agree(firstFailed, 0, "");
    }
    return value;
  }

  /** Collective: {@link #together} for work without a result. */
  public void check(Runnable work) {
    together(
        () -> {
          work.run();
          return true;
        });
  }

  /** Collective: {@link #check} for work that rank 0 does alone. */
  public void onFirstRank(Runnable work) {
    check(world.rank() == 0 ? work : () -> {});
  }

  private CommandException agree(int reporter, int status, String message) {
    // Rank 0 saw nothing wrong, so the cause is particular to another rank or its host.
    String where =
        reporter == 0 ? "" : "rank " + reporter + " on " + world.hostName(reporter) + ": ";
    return new AgreedFailure(world.broadcast(status, reporter), where + message, reporter);
  }

  /** Throws a {@link CommandException} if a value is infinite or not a number. */
  public static void requireFinite(String name, double value) {
    if (!Double.isFinite(value)) {
      throw CommandException.failed(
          "the result is not finite: " + name + " is " + CFormat.format("%g", value));
    }
  }

  /**
   * Collective: ends the run unless every rank's heap can take the {@code bytes} that it is about
   * to allocate. {@code problem} is like "a mesh of 10 x 10 cells". The count is a {@code double}
   * so that absurd sizes cannot overflow.
   */
  public void requireMemory(double bytes, String problem) {
    if (joining) {
      return;
    }
    double inThisProcess = Memory.sumOverProcess(world, bytes);
    check(() -> Memory.require(inThisProcess, problem));
  }

  /** Collective: how many ranks are threads of this process. */
  public int ranksInProcess() {
    return (int) Memory.sumOverProcess(world, 1);
  }

  /**
   * Collective: ends the run unless rank 0 can write a file, which must not be an {@link #input} or
   * have been named here before. Leaves the file as it is.
   */
  public void requireWritable(String name) {
    if (joining || isWarmUp()) {
      return;
    }
    onFirstRank(
        () -> {
          Path file = path(name);
          files.addOutput(file);
          try {
            if (Files.notExists(file, LinkOption.NOFOLLOW_LINKS)) {
              Files.delete(Files.createFile(file));
            } else if (Files.isRegularFile(file) || Files.isDirectory(file)) {
              // A pipe is left alone: closing it would end its reader's input.
              Files.newOutputStream(file, StandardOpenOption.APPEND).close();
            }
          } catch (IOException e) {
            throw CommandException.cannot("write " + name, e);
          }
        });
  }

  /** Collective: rank 0 writes its text to a file, which appears once the run has succeeded. */
  public void write(String name, String text) {
    if (isWarmUp()) {
      return;
    }
    onFirstRank(
        () -> {
          try {
            drafts.write(name, path(name), text);
          } catch (IOException e) {
            throw CommandException.cannot("write " + name, e);
          }
        });
  }

  /** As {@link #write}, but not collective, and for a file that the run can do without. */
  public void writeIfPossible(String name, String text, String comfort) {
    try {
      if (world.rank() == 0 && !isWarmUp()) {
        drafts.write(name, path(name), text);
      }
    } catch (IOException e) {
      warn(CommandException.cannot("write " + name, e).getMessage() + comfort);
    }
  }

  /** Makes an empty file, which takes the place of the named one once the run has succeeded. */
  public Path draft(String name) {
    try {
      return drafts.begin(name, path(name));
    } catch (IOException e) {
      throw CommandException.cannot("write " + name, e);
    }
  }

  /** Sets what this rank does to put further files in place, once the run has succeeded. */
  public void onSuccess(Runnable publishing) {
    onSuccess = publishing;
  }

  /** Collective: ends a run that has succeeded. Until now an earlier run's files are untouched. */
  void publish() {
    world.barrier();
    check(
        () -> {
          onSuccess.run();
          drafts.publish();
        });
  }

  void discardDrafts() {
    drafts.discard();
  }

  /** A clock for timing, in seconds. */
  public static double seconds() {
    return System.nanoTime() * 1e-9;
  }
}
