package jmpi.queue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Numbers;
import jmpi.internal.text.Text;
import jmpi.queue.core.JobSpec;
import jmpi.queue.core.SizeRange;
import jmpi.queue.daemon.QueueSocket;
import jmpi.queue.daemon.Request;
import jmpi.queue.jobs.JobLine;
import jmpi.queue.jobs.Launch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "submit",
    description = "Add a job, and print its number. It runs in this folder, with these variables.",
    preprocessor = SubmitCommand.OwnOptionsFirst.class)
final class SubmitCommand extends QueueCommand {
  private static final double MAX_SECONDS = 1e9;

  @Option(names = "--name", paramLabel = "NAME", description = "Default: the program's.")
  @Nullable String name;

  @Option(
      names = "--priority",
      paramLabel = "N",
      description = "Higher ones start first. Default: 0.")
  int priority;

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "Ends the job with status 124 once it has run for so long.")
  @Nullable String timeLimit;

  @Option(
      names = "--slots",
      paramLabel = "N",
      description = "The slots of a job of fixed size that spawns more ranks. Default: its ranks.")
  @Nullable Integer slots;

  @Parameters(
      paramLabel = "JMPIRUN-LINE",
      description = {
        "jmpirun's options and the program, without hosts. With --min-np, --preferred-np or"
            + " --max-np the queue resizes the job, by its --resize-factor."
      })
  List<String> words = new ArrayList<>();

  @Override
  public Integer call() {
    JobLine line = new JobLine(words, System.getenv());
    JobSpec job =
        new JobSpec(
            name == null ? line.name() : name,
            Text.shellWords(words),
            sizes(line.sizes()),
            priority,
            limitMillis(line));
    Launch launch =
        new Launch(
            Path.of("").toAbsolutePath().toString(), System.getenv(), line.options(), line.rest());
    out()
        .println(
            QueueSocket.call(folder(), new Request(Request.Verb.SUBMIT, List.of(), job, launch)));
    return 0;
  }

  private SizeRange sizes(SizeRange ranks) {
    if (slots != null && (ranks.min() < ranks.max() || slots < ranks.max())) {
      throw CommandException.badInput("--slots is for a job of fixed size, and at least its ranks");
    }
    return slots == null ? ranks : SizeRange.fixed(slots);
  }

  private long limitMillis(JobLine line) {
    double seconds = line.timeout();
    seconds =
        timeLimit == null ? seconds : Math.min(seconds, Numbers.real(timeLimit, "--time-limit"));
    if (seconds <= 0) {
      throw CommandException.badInput("a time limit is a positive number of seconds");
    }
    return seconds > MAX_SECONDS ? 0 : (long) Math.ceil(seconds * 1000);
  }

  /**
   * Lets this command's options stand anywhere among jmpirun's, and the line begin with "jmpirun".
   * Only jmpirun's parser knows where the program, and so its own arguments, begin.
   */
  static final class OwnOptionsFirst implements IParameterPreprocessor {
    @Override
    @SuppressWarnings("JdkObsolete") // picocli's interface has a Stack.
    public boolean preprocess(
        Stack<String> arguments, CommandSpec command, ArgSpec matched, Map<String, Object> info) {
      List<String> own = new ArrayList<>();
      List<String> line = new ArrayList<>();
      boolean mayBeOwn = true;
      while (!arguments.isEmpty()) {
        String word = arguments.pop();
        OptionSpec option = command.optionsMap().get(word.split("=", 2)[0]);
        if (option != null && mayBeOwn && JobLine.areOptions(line)) {
          own.add(word);
          if (option.arity().min() > 0 && !word.contains("=") && !arguments.isEmpty()) {
            own.add(arguments.pop());
          }
        } else if (line.isEmpty() && word.matches("--|(.*/)?jmpirun")) {
          mayBeOwn &= !word.equals("--");
        } else {
          line.add(word);
        }
      }
      own.add("--");
      own.addAll(line);
      arguments.addAll(own.reversed());
      return false;
    }
  }
}
