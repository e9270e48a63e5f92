package jmpi.launcher.control;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import jmpi.internal.text.Arguments;
import jmpi.launcher.spi.LaunchException;

/** {@code jmpirun resize JOB N}: asks a job for a size, and waits until it has it. */
public final class ResizeCommand {
  private static final String USAGE = "jmpirun resize JOB N [--timeout SECONDS]";
  private static final double DEFAULT_SECONDS = 120;

  public int run(List<String> line) throws InterruptedException {
    Arguments arguments = new Arguments(line);
    if (arguments.flag("--help", "-h")) {
      System.out.println("Usage: " + USAGE);
      System.out.println("Gives a malleable job N ranks, and waits for that (default: 120 s).");
      System.out.println("JOB is an id from jmpirun list, the start of one, or jmpirun's pid.");
      return 0;
    }
    double seconds = arguments.real(DEFAULT_SECONDS, "--timeout");
    if (seconds <= 0 || seconds >= 1e9) {
      throw LaunchException.usage("--timeout takes a positive number of seconds");
    }
    List<String> words = arguments.operands();
    if (words.size() != 2) {
      throw LaunchException.usage("the form is " + USAGE + "; jmpirun list shows the jobs");
    }
    String size = words.getLast();
    if (!size.matches("[1-9][0-9]{0,8}")) {
      throw LaunchException.usage("N is a number of ranks, from 1, and not '" + size + "'");
    }
    ListedJob job = find(words.getFirst());
    String answer = ask(job, size, (long) Math.ceil(seconds * 1000));
    if (!answer.startsWith(JobSocket.YES)) {
      String reason =
          answer.startsWith(JobSocket.NO)
              ? answer.substring(JobSocket.NO.length())
              : "it has ended";
      throw LaunchException.failure(
          "cannot resize job %s to %s: %s".formatted(job.id(), size, reason));
    }
    System.out.println("job " + job.id() + " " + answer.substring(JobSocket.YES.length()));
    return 0;
  }

  private static ListedJob find(String name) throws InterruptedException {
    List<ListedJob> all = ListedJob.all();
    List<ListedJob> named = all.stream().filter(job -> job.pid().equals(name)).toList();
    if (named.isEmpty() && !name.isEmpty()) {
      String start = name.toLowerCase(Locale.ROOT);
      named = all.stream().filter(job -> job.id().startsWith(start)).toList();
    }
    if (named.size() != 1) {
      throw LaunchException.usage(
          named.isEmpty()
              ? "you have no job '" + name + "' on this machine; jmpirun list shows yours"
              : "the ids of " + named.size() + " jobs begin with " + name + "; give more of it");
    }
    return named.getFirst();
  }

  private static String ask(ListedJob job, String size, long millis) throws InterruptedException {
    try {
      return ListedJob.call(job.socket(), JobSocket.RESIZE + size, millis)
          .orElseThrow(
              () ->
                  LaunchException.timeout(
                      "job %s has not resized yet; the request stands, and jmpirun list shows it"
                          .formatted(job.id())));
    } catch (IOException ended) {
      return "";
    }
  }
}
