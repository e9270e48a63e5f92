package jmpi.internal.bench.launch;

import java.util.List;
import java.util.Stack;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Takes the word after {@code --jmpirun}, even if jmpibench has an option of that name itself. */
public final class JmpirunWord implements IParameterConsumer {
  @Override
  @SuppressWarnings("JdkObsolete")
  public void consumeParameters(Stack<String> rest, ArgSpec option, CommandSpec command) {
    if (rest.isEmpty()) {
      throw new ParameterException(command.commandLine(), "--jmpirun needs a word for jmpirun");
    }
    List<String> words = option.getValue();
    words.add(rest.pop());
  }
}
