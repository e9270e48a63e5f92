package jmpi.internal.bench.results;

import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import jmpi.internal.bench.BenchFiles;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/** Keeps the lines that one run prints, in a new file of a folder beside the results. */
public final class RunOutput implements Consumer<String>, AutoCloseable {
  private static final int MAX_CHARS = 16 << 20;

  private final Path file;
  private final Writer writer;
  private long chars;

  private RunOutput(Path file) throws IOException {
    this.file = file;
    this.writer = Files.newBufferedWriter(file, CREATE_NEW);
  }

  /** Starts a file that is named after the run, with its command as the first line. */
  public static RunOutput beside(Path results, String run, List<String> command) {
    String stem = results.getFileName().toString().replaceFirst("(?i)\\.csv$", "");
    Path folder = results.resolveSibling(stem + ".runs");
    Path file = folder.resolve(Text.fileStem(run) + ".log");
    for (int copy = 2; Files.exists(file); copy++) {
      file = folder.resolve(Text.fileStem(run) + "." + copy + ".log");
    }
    try {
      BenchFiles.makeFolderOf(file);
      RunOutput output = new RunOutput(file);
      output.accept("$ " + Text.shellWords(command));
      return output;
    } catch (IOException e) {
      throw CommandException.cannot("write " + file, e);
    }
  }

  /** The file, from the folder of the results. */
  public String name() {
    return file.getName(file.getNameCount() - 2) + "/" + file.getFileName();
  }

  @Override
  public void accept(String line) {
    if (chars > MAX_CHARS) {
      return;
    }
    chars += line.length() + 1;
    try {
      writer.write(chars > MAX_CHARS ? "[The rest is past the limit of 16 MiB.]\n" : line + "\n");
    } catch (IOException e) {
      throw CommandException.cannot("write " + file, e);
    }
  }

  @Override
  public void close() {
    try {
      writer.close();
    } catch (IOException e) {
      throw CommandException.cannot("write " + file, e);
    }
  }
}
