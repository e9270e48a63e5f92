package jmpi.launcher;

import picocli.CommandLine.Option;

/** The flags that say where ranks run. */
final class HostOptions {
  @Option(names = "--oversubscribe", description = "Allow more ranks than there are cores.")
  boolean oversubscribe;
}
