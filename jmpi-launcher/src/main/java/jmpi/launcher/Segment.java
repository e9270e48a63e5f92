package jmpi.launcher;

import java.util.List;
import jmpi.launcher.hosts.HostOptions;
import jmpi.launcher.options.Options;

/** The part of jmpirun's command line that describes one program. */
final class Segment {
  final ProgramOptions program;
  final HostOptions hosts;
  final ElasticOptions elastic;
  final JobOptions job;

  /** PROGRAM and its arguments. */
  final List<String> words;

  Segment(Options given) {
    program = new ProgramOptions(given);
    hosts = new HostOptions(given);
    elastic = new ElasticOptions(given);
    job = new JobOptions(given);
    words = given.words();
  }
}
