package jmpi.launcher;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jmpi.internal.bootstrap.ProcessManager;
import jmpi.internal.control.Program;
import jmpi.launcher.hosts.Cluster;
import jmpi.launcher.hosts.HostPool;
import jmpi.launcher.job.Resources;
import jmpi.launcher.program.Facade;
import jmpi.launcher.program.ImageProgram;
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

  /** A child has its parent's class path, JVM options, variables and folder. */
  @Override
  public Program program(ProcessManager.Order order, Program parent) {
    List<String> classPath = new ArrayList<>(parent.classPath());
    List<String> bundled =
        parent.libraries().stream().filter(jar -> jar.startsWith("lib/apps/")).toList();
    classPath.addAll(Installation.resolve(bundled));
    String wdir = order.hints().get("wdir");
    Path folder = Path.of(parent.folder()).resolve(wdir == null ? "" : wdir).normalize();
    ProgramRequest request =
        new ProgramRequest(
            order.words(),
            Optional.of(String.join(File.pathSeparator, classPath)).filter(path -> !path.isEmpty()),
            parent.jvmOptions(),
            api,
            parent.environment(),
            new WorkingFolder(folder, wdir != null || parent.folderRequired()));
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
    List<Path> userFiles =
        programs.stream()
            .flatMap(program -> program.classPath().stream())
            .distinct()
            .map(Path::of)
            .filter(Files::exists)
            .toList();
    List<Path> folders = programs.stream().map(Program::folder).distinct().map(Path::of).toList();
    return new AgentCommand(Installation.home(), userFiles, folders);
  }
}
