package jmpi.internal.checkpoint;

import java.io.IOException;

/** What rank 0 does with the open checkpoint. */
@FunctionalInterface
public interface FileStep<F> {
  void run(F file) throws IOException;
}
