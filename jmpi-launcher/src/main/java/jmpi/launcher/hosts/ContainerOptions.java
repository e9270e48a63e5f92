package jmpi.launcher.hosts;

import java.io.File;
import java.util.List;
import java.util.Optional;
import jmpi.launcher.options.Option;
import jmpi.launcher.options.Options;
import jmpi.launcher.spi.Container;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/** jmpirun's flags that put ranks into containers. */
final class ContainerOptions {
  private static final List<String> FOR_FILES = List.of("apptainer", "singularity");
  private static final List<String> FOR_NAMES = List.of("podman", "docker");

  final @Nullable String image;
  final @Nullable String engine;
  final List<String> words;
  final boolean gpus;

  ContainerOptions(Options given) {
    image = given.text(Option.CONTAINER);
    engine = given.text(Option.CONTAINER_ENGINE);
    words = given.all(Option.CONTAINER_OPTION);
    gpus = given.has(Option.CONTAINER_GPUS);
  }

  Optional<Container> container() {
    if (image == null) {
      if (engine != null || !words.isEmpty() || gpus) {
        throw LaunchException.usage(
            "--container-engine, --container-gpus and --container-option need --container");
      }
      return Optional.empty();
    }
    if (image.isBlank() || image.startsWith("-")) {
      throw LaunchException.usage("--container takes an image, not '" + image + "'");
    }
    if (engine != null && !engine.matches("(?s).*(podman|docker|apptainer|singularity)[^/]*")) {
      throw LaunchException.usage(
          "--container-engine takes podman, docker, apptainer or singularity, not '%s'"
              .formatted(engine));
    }
    boolean address = image.contains("://");
    // A folder that happens to have an image's name is not taken for it: that takes a ./ before it.
    boolean file = !address && image.matches("(?s)\\.{0,2}/.*|.*\\.sif");
    List<String> engines = file || address ? FOR_FILES : FOR_NAMES;
    return Optional.of(
        new Container(
            file ? new File(image).getAbsolutePath() : image,
            engine == null ? engines : List.of(engine),
            List.copyOf(words),
            gpus));
  }
}
