package jmpi.launcher.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.launcher.spi.LaunchException;

/** The GPUs and other generic resources that Slurm has granted a job on each of its nodes. */
final class SlurmGres {
  private static final Pattern NODES = Pattern.compile("(?m)^\\s+Nodes=(\\S+) .*\\bGRES=(\\S*)");

  private SlurmGres() {}

  /** For each node, srun's options for them. No variable tells this, so the controller is asked. */
  static Map<String, List<String>> ofJob(String id) {
    try {
      Process scontrol =
          new ProcessBuilder("scontrol", "--details", "show", "job", id)
              .redirectErrorStream(true)
              .start();
      scontrol.getOutputStream().close();
      String output = new String(scontrol.getInputStream().readAllBytes(), UTF_8);
      Map<String, List<String>> gres = parse(output);
      if (gres.isEmpty()) {
        throw new IOException(output.lines().findFirst().orElse("it printed nothing"));
      }
      return gres;
    } catch (IOException e) {
      throw LaunchException.failure(
          "cannot learn the job's GPUs from scontrol (%s); ask Slurm for them with --gpus-per-node"
              .formatted(e.getMessage()));
    }
  }

  /** Reads lines such as {@code Nodes=n[1-2] CPU_IDs=0-7 Mem=0 GRES=gpu:a100:2(IDX:0,3)}. */
  static Map<String, List<String>> parse(String details) {
    Map<String, List<String>> gres = new HashMap<>();
    for (Matcher line = NODES.matcher(details); line.find(); ) {
      List<String> options = options(line.group(2));
      for (String node : SlurmLists.names("scontrol's list of nodes", line.group(1))) {
        gres.put(node, options);
      }
    }
    return gres;
  }

  /** GPUs go by --gpus, since Slurm refuses a --gres above what the job's poorest node has. */
  private static List<String> options(String granted) {
    long gpus = 0;
    List<String> others = new ArrayList<>();
    String counts = granted.replace("(CNT:", ":").replaceAll("\\([^)]*\\)|\\)", "");
    for (String resource : counts.split(",", -1)) {
      if (resource.matches("gpu(:.*)?:[0-9]{1,9}")) {
        gpus += Long.parseLong(resource.substring(resource.lastIndexOf(':') + 1));
      } else if (!resource.isEmpty()) {
        others.add(resource);
      }
    }
    List<String> options = new ArrayList<>();
    if (gpus > 0) {
      options.add("--gpus=" + gpus);
    }
    if (gpus == 0 || !others.isEmpty()) {
      options.add("--gres=" + (others.isEmpty() ? "none" : String.join(",", others)));
    }
    return options;
  }
}
