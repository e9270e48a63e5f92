package jmpi.internal.bench.scale;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import jmpi.internal.bench.launch.Jmpirun;

/**
 * What all jobs of a study share.
 *
 * @param emptyFolder one that every rank can see, if there is such a folder
 * @param limit on each run
 */
record Site(Jmpirun jmpirun, Optional<Path> hostfile, Optional<Path> emptyFolder, Duration limit) {}
