package jmpi.launcher.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.LinkedHashSet;
import java.util.Set;
import jmpi.internal.bootstrap.JobFiles;
import jmpi.launcher.protocol.Daemons;
import org.jspecify.annotations.Nullable;

/**
 * Removes a job's files when it ends, and its processes too if this JVM is killed.
 *
 * <p>A rank halts when its control channel closes, but a script, a stopped process or a JVM that
 * has yet to call init does not. So a small shell waits for the end of a pipe from this JVM. A
 * system with no shell has only the control channel.
 */
public final class Watchdog implements AutoCloseable {
  private static final String SCRIPT =
      """
      trap '' HUP INT QUIT TERM USR1 USR2
      prefix=$1; shift; pids=' '
      while IFS= read -r line; do
        value=${line#?}
        case $line in
          +*) pids="$pids$value " ;;
          -*) case $pids in *" $value "*) pids="${pids%% $value *} ${pids#* $value }" ;; esac ;;
          *) set -- "$@" "$value" ;;
        esac
      done
      children() {
        if [ -e "/proc/$1/task/$1/children" ]; then cat /proc/"$1"/task/*/children
        else pgrep -P "$1"; fi
      }
      end() { kill -STOP "$1" && for child in $(children "$1"); do end "$child"; done; kill -KILL "$1"; }
      for pid in $pids; do end "$pid"; done
      clean() { for folder; do rm -rf -- "$folder/$prefix"*; done; }
      clean "$@"; sleep 0.1; clean "$@"
      """;

  private final String jobId;
  private final Set<String> folders = new LinkedHashSet<>();
  private final @Nullable Process shell;

  /** Starts to watch over the files of a job in the system's memory and temporary folders. */
  public Watchdog(String jobId) {
    this.jobId = jobId;
    shell = startShell(JobFiles.prefix(jobId));
    watchFolder(JobFiles.MEMORY_FOLDER);
    watchFolder(System.getProperty("java.io.tmpdir"));
  }

  private static @Nullable Process startShell(String prefix) {
    try {
      return new ProcessBuilder("/bin/sh", "-c", SCRIPT, "jmpi-watchdog", prefix)
          .redirectOutput(Redirect.DISCARD)
          .redirectError(Redirect.DISCARD)
          .start();
    } catch (IOException e) {
      return null;
    }
  }

  void watchFolder(String folder) {
    if (folders.add(folder) && !folder.contains("\n")) {
      tell("=" + folder);
    }
  }

  void watch(Process process) {
    tell("+" + process.pid());
  }

  /** Forgets a process that has ended, since its number may be used again. */
  void forget(Process process) {
    tell("-" + process.pid());
  }

  private void tell(String line) {
    if (shell != null) {
      try {
        shell.getOutputStream().write((line + "\n").getBytes(UTF_8));
        shell.getOutputStream().flush();
      } catch (IOException ignored) {
        // Somebody has ended the shell; the job can run without it.
      }
    }
  }

  @Override
  public void close() {
    JobFiles.remove(jobId, folders);
    if (shell != null) {
      shell.toHandle().destroyForcibly();
      try {
        shell.waitFor();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      Daemons.close(shell.getOutputStream());
    }
  }
}
