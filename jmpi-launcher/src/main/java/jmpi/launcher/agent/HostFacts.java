package jmpi.launcher.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import jmpi.internal.bootstrap.JobFiles;
import jmpi.internal.control.HostSurvey;
import jmpi.launcher.binding.Binder;
import jmpi.launcher.protocol.Installation;

/** What {@code --check-hosts} says of this host. */
final class HostFacts {
  /** InfiniBand, RoCE, Omni-Path and EFA are of the first class, and Slingshot of the second. */
  private static final List<String> DEVICE_CLASSES =
      List.of("/sys/class/infiniband", "/sys/class/cxi");

  private static final int PROVIDER_SECONDS = 60;

  private HostFacts() {}

  /** Java's version, cores, NUMA nodes, free shared memory, fast devices and providers. */
  static List<String> gather(Map<String, String> settings) {
    File memory = new File(JobFiles.MEMORY_FOLDER);
    return List.of(
        System.getProperty("java.version"),
        Integer.toString(Runtime.getRuntime().availableProcessors()),
        Integer.toString(Binder.numaNodes()),
        memory.canWrite() ? (memory.getUsableSpace() >> 20) + " MB" : "none",
        fastDevices(),
        providers(settings));
  }

  /** The system shows these even where libfabric is missing, or is told to use another provider. */
  private static String fastDevices() {
    List<String> names = new ArrayList<>();
    for (String kind : DEVICE_CLASSES) {
      names.addAll(List.of(Objects.requireNonNullElse(new File(kind).list(), new String[0])));
    }
    return names.isEmpty() ? "none" : String.join(",", new TreeSet<>(names));
  }

  private static String providers(Map<String, String> settings) {
    String classPath = String.join(File.pathSeparator, Installation.resolve(Installation.CORE));
    ProcessBuilder builder =
        new ProcessBuilder(
            Installation.java().toString(),
            "--enable-native-access=ALL-UNNAMED",
            "-XX:TieredStopAtLevel=1",
            "-Xmx32m",
            "-cp",
            classPath,
            "jmpi.internal.transport.ofi.ProviderList");
    settings.forEach(
        (name, value) -> {
          if (name.startsWith(HostSurvey.VARIABLE)) {
            builder.environment().put(name.substring(HostSurvey.VARIABLE.length()), value);
          }
        });
    builder.environment().keySet().removeAll(Installation.OPTION_VARIABLES);
    try {
      Process lister = builder.redirectError(Redirect.DISCARD).start();
      boolean ended = lister.waitFor(PROVIDER_SECONDS, TimeUnit.SECONDS);
      if (!ended || lister.exitValue() != 0) {
        lister.destroyForcibly();
        return "unknown";
      }
      try (BufferedReader output = lister.inputReader(UTF_8)) {
        return output.lines().toList().getLast();
      }
    } catch (IOException e) {
      return "unknown";
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return "unknown";
    }
  }
}
