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

  private final Map<String, String> grantedOnNode = new HashMap<>();

  /** Reads lines such as {@code Nodes=n[1-2] CPU_IDs=0-7 Mem=0 GRES=gpu:a100:2(IDX:0,3)}. */
  SlurmGres(String details) {
    for (Matcher line = NODES.matcher(details); line.find(); ) {
      String counts = line.group(2).replace("(CNT:", ":").replaceAll("\\([^)]*\\)|\\)", "");
      for (String node : SlurmLists.names("scontrol's list of nodes", line.group(1))) {
        grantedOnNode.put(node, counts);
      }
    }
  }

  /** No variable tells them, so the controller is asked. */
  static SlurmGres ofJob(String id) {
    try {
      Process scontrol =
          new ProcessBuilder("scontrol", "--details", "show", "job", id)
              .redirectErrorStream(true)
              .start();
      scontrol.getOutputStream().close();
      String output = new String(scontrol.getInputStream().readAllBytes(), UTF_8);
      SlurmGres gres = new SlurmGres(output);
      if (gres.grantedOnNode.isEmpty()) {
        throw new IOException(output.lines().findFirst().orElse("it printed nothing"));
      }
      return gres;
    } catch (IOException e) {
      throw LaunchException.failure(
          "cannot learn the job's GPUs from scontrol (%s); ask Slurm for them with --gpus-per-node"
              .formatted(e.getMessage()));
    }
  }

  /**
   * srun's options for all of them on a node. They ask for GPUs by node, since a step that overlaps
   * others gets just one GPU of a total on each node but its last.
   */
  List<String> options(String node) {
    long gpus = 0;
    List<String> others = new ArrayList<>();
    for (String resource : grantedOnNode.getOrDefault(node, "").split(",", -1)) {
      if (resource.matches("gpu(:.*)?:[0-9]{1,9}")) {
        gpus += Long.parseLong(resource.substring(resource.lastIndexOf(':') + 1));
      } else if (!resource.isEmpty()) {
        others.add(resource);
      }
    }
    List<String> options = new ArrayList<>();
    if (gpus > 0) {
      options.add("--gpus-per-node=" + gpus);
    }
    if (gpus == 0 || !others.isEmpty()) {
      options.add("--gres=" + (others.isEmpty() ? "none" : String.join(",", others)));
    }
    return options;
  }

  /**
   * The same as a total. Slurm 22.05 refuses a number for each node if the job has as many nodes
   * with fewer GPUs as the step has nodes.
   */
  static List<String> forOneNode(List<String> options) {
    return options.stream().map(option -> option.replace("--gpus-per-node=", "--gpus=")).toList();
  }
}
