package jmpi.internal.bench.scale;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import jmpi.internal.bench.launch.Cluster;
import jmpi.internal.bench.launch.Jmpirun;

/**
 * An environment, made ready for jobs.
 *
 * @param cluster asks the hosts when first called, so that most dry runs can be made anywhere
 * @param emptyFolder one that every rank can see, if there is such a folder
 * @param share where jobs leave their profiles, if they are profiled
 * @param limit on each run
 */
record Site(
    Environment environment,
    Jmpirun jmpirun,
    Supplier<Cluster> cluster,
    Optional<Path> emptyFolder,
    Optional<MpiShare> share,
    Duration limit) {}
