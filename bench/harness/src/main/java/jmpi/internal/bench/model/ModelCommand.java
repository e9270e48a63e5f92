package jmpi.internal.bench.model;

import picocli.CommandLine.Command;

/** {@code jmpibench model}, which only holds its three steps. */
@Command(
    name = "model",
    description = "Fit the cost of messages, and predict times at rank counts that were not run.",
    subcommands = {FitCommand.class, PredictCommand.class, ValidateCommand.class})
public final class ModelCommand {}
