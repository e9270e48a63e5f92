package jmpi.internal.bench.model;

import picocli.CommandLine.Command;

/** {@code jmpibench model}, which only holds its three steps. */
@Command(
    name = "model",
    description =
        "Fit the costs of messages and work, and predict times at rank counts that were not run.",
    subcommands = {FitCommand.class, PredictCommand.class, ValidateCommand.class})
public final class ModelCommand {}
