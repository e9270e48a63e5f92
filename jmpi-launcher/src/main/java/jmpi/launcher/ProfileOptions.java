package jmpi.launcher;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jmpi.internal.profile.RankProfile;
import jmpi.launcher.options.Option;
import jmpi.launcher.options.Options;
import jmpi.launcher.profile.ProfileFolder;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/** The options that profile a job. */
final class ProfileOptions {
  final @Nullable String folder;
  final boolean timeline;

  ProfileOptions(Options given) {
    folder = given.text(Option.PROFILE);
    timeline = given.has(Option.TIMELINE);
  }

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
