package jmpi.launcher.options;

/** A heading of the help and of docs/options.md. */
enum Section {
  PROGRAM("Each program", true),
  PLACEMENT("Each program's hosts", true),
  JOB("The job", false),
  BINDING("Binding", false),
  STREAMS("Input and output", false),
  LOGIN("Reaching hosts", false),
  NETWORK("The network", false),
  CONTAINERS("Containers", false),
  RESIZING("Resizing, checkpoints and losses", false),
  DIAGNOSIS("Finding errors and slow places", false),
  QUESTIONS("Instead of a job", false);

  final String title;

  /** Whether each of the programs separated by a colon has these options for itself. */
  final boolean perProgram;

  Section(String title, boolean perProgram) {
    this.title = title;
    this.perProgram = perProgram;
  }
}
