package jmpi.launcher;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import jmpi.internal.control.Program;
import jmpi.internal.control.SpawnOrder;
import jmpi.launcher.hosts.Cluster;
import jmpi.launcher.hosts.HostPool;
import jmpi.launcher.job.Resources;
import jmpi.launcher.program.Facade;
import jmpi.launcher.program.ImageProgram;
import jmpi.launcher.program.LinkedImage;
import jmpi.launcher.program.ModulePath;
import jmpi.launcher.program.ProgramFinder;
import jmpi.launcher.program.ProgramRequest;
import jmpi.launcher.program.WorkingFolder;
import jmpi.launcher.protocol.Installation;
import jmpi.launcher.spi.AgentCommand;
import org.jspecify.annotations.Nullable;

/** The hosts and programs that a job can draw on while it runs. */
final class JobResources implements Resources {
  private final Cluster cluster;
  private final Optional<Facade> api;
  private final Scratch scratch;
  private final Map<ProgramRequest, Program> found = new HashMap<>();
  private @Nullable HostPool pool;

  /** The facade is the one that the user chose, if any. */
  JobResources(Cluster cluster, Optional<Facade> api, Scratch scratch) {
    this.cluster = cluster;
    this.api = api;
    this.scratch = scratch;
  }

  @Override
  public synchronized HostPool hosts() {
    if (pool == null) {
      pool = new HostPool(cluster);
    }
    return pool;
  }

  /** A child has its parent's class path, JVM options, variables, folder and input files. */
  @Override
  public Program program(SpawnOrder order, Program parent) {
    List<String> classPath = new ArrayList<>(parent.classPath());
    List<String> bundled =
        parent.libraries().stream().filter(jar -> jar.startsWith("lib/apps/")).toList();
    classPath.addAll(Installation.resolve(bundled));
    String wdir = order.hints().get("wdir");
    Path folder = Path.of(parent.folder()).resolve(wdir == null ? "" : wdir).normalize();
    List<String> words = new ArrayList<>(order.words());
    if (words.getFirst().equals("java") && LinkedImage.of(parent.executable()).isPresent()) {
      words.set(0, parent.executable());
    }
    ProgramRequest request =
        new ProgramRequest(
            words,
            Optional.of(String.join(File.pathSeparator, classPath)).filter(path -> !path.isEmpty()),
            parent.jvmOptions().stream()
                .filter(each -> !ModulePath.FOR_JMPI.contains(each))
                .toList(),
            api,
            parent.environment(),
            new WorkingFolder(folder, wdir != null || parent.folderRequired()),
            parent.files());
    synchronized (found) {
      return found.computeIfAbsent(request, _ -> find(request, false));
    }
  }

  /**
   * With {@code onlyElsewhere}, a command that this machine lacks is left for the hosts to find.
   */
  Program find(ProgramRequest request, boolean onlyElsewhere) {
    return cluster.hasContainers()
        ? ImageProgram.find(request, scratch::newFolder)
        : new ProgramFinder(request, scratch::newFolder).find(onlyElsewhere);
  }

  @Override
  public AgentCommand command(List<Program> programs) {
    List<Path> code = new ArrayList<>();
    List<Path> verbatim = new ArrayList<>();
    for (Program program : programs) {
      Stream.concat(program.classPath().stream(), ModulePath.entriesIn(program.jvmOptions()))
          .map(Path::of)
          .forEach(code::add);
      program.files().forEach(file -> verbatim.add(Path.of(file)));
      LinkedImage.of(program.executable()).ifPresent(verbatim::add);
    }
    List<Path> userFiles =
        Stream.concat(code.stream(), verbatim.stream()).distinct().filter(Files::exists).toList();
    List<Path> folders = programs.stream().map(Program::folder).distinct().map(Path::of).toList();
    return new AgentCommand(Installation.home(), userFiles, verbatim, folders);
  }
}
