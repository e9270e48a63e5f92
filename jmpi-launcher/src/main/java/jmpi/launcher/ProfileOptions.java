package jmpi.launcher;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jmpi.internal.profile.RankProfile;
import jmpi.launcher.profile.ProfileFolder;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that profile a job. */
final class ProfileOptions {
  @Option(
      names = "--profile",
      paramLabel = "DIR",
      description = "Print where the job's time went, and write a page of it to this folder.")
  @Nullable String folder;

  @Option(names = "--timeline", description = "With --profile: also write a trace for Perfetto.")
  boolean timeline;

  void check() {
    if (folder == null && timeline) {
      throw LaunchException.usage("--timeline needs --profile DIR");
    }
    if (folder != null && (folder.isEmpty() || folder.startsWith("-"))) {
      throw LaunchException.usage("--profile takes a folder, not '" + folder + "'");
    }
  }

  Map<String, String> settings() {
    return folder == null
        ? Map.of()
        : Map.of(RankProfile.SETTING, Integer.toString(timeline ? ProfileFolder.MAX_SPANS : 0));
  }

  Optional<ProfileFolder> open(List<Segment> programs) {
    if (folder == null) {
      return Optional.empty();
    }
    List<String> commands =
        programs.stream().map(program -> String.join(" ", program.words)).toList();
    return Optional.of(new ProfileFolder(Path.of(folder), timeline, String.join(" : ", commands)));
  }
}
