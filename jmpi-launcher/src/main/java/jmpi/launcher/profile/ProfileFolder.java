package jmpi.launcher.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Consumer;
import jmpi.internal.text.IoErrors;
import jmpi.launcher.spi.LaunchException;

/** The folder that --profile names, on jmpirun's machine. */
public final class ProfileFolder {
  /** The most calls and pauses on a timeline, which makes about 20 MB. */
  public static final int MAX_SPANS = 200_000;

  private static final String PAGE = "profile.html";
  private static final String DATA = "profile.json";
  private static final String TIMELINE = "timeline.json";

  private interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private final Path folder;
  private final boolean withTimeline;
  private final String command;

  /** Makes the folder now, so that no job is run for a profile that cannot be kept. */
  public ProfileFolder(Path folder, boolean withTimeline, String command) {
    this.folder = folder;
    this.withTimeline = withTimeline;
    this.command = command;
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.delete(Files.createTempFile(folder, ".jmpi-", ""));
    } catch (IOException e) {
      throw LaunchException.usage(cannotWrite(e));
    }
  }

  /** The program and its arguments. */
  public String command() {
    return command;
  }

  /** Tells the summary, and replaces the files of any earlier profile. Returns whether it could. */
  public boolean write(JobProfile job, Consumer<String> tell) {
    tell.accept(Summary.of(job));
    try {
      replace(DATA, out -> ProfileJson.write(job, out));
      replace(PAGE, out -> out.write(Page.of(job)));
      tell.accept("the whole profile is in " + folder.resolve(PAGE) + ", and " + DATA);
      if (withTimeline) {
        TimelineJson timeline = new TimelineJson(job, MAX_SPANS);
        replace(TIMELINE, timeline::write);
        tell.accept("open " + folder.resolve(TIMELINE) + " in Perfetto" + timeline.caveats());
      } else if (Files.exists(folder.resolve(TIMELINE))) {
        tell.accept(folder.resolve(TIMELINE) + " is not of this job, which had no --timeline");
      }
      return true;
    } catch (IOException e) {
      tell.accept(cannotWrite(e));
      return false;
    }
  }

  /** Says why there is no profile. */
  public void explainAbsence(String reason, Consumer<String> tell) {
    boolean stale = Files.exists(folder.resolve(DATA));
    tell.accept(
        "no profile, since "
            + reason
            + (stale ? "; " + folder + " still holds an earlier one" : ""));
  }

  /** A reader never sees half a file, and a full disk leaves the earlier one. */
  private void replace(String name, Content content) throws IOException {
    Path draft = folder.resolve("." + name + "." + ProcessHandle.current().pid());
    try {
      // Unlike Files.newBufferedWriter, this does not fail on half a surrogate pair in a name.
      try (Writer out =
          new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(draft), UTF_8))) {
        content.writeTo(out);
      }
      Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private String cannotWrite(IOException cause) {
    return "cannot write a profile to " + folder + ": " + IoErrors.reason(cause);
  }
}
