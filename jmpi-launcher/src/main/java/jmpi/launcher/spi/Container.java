package jmpi.launcher.spi;

import java.util.List;

/**
 * The container in which each host's agent and ranks run.
 *
 * @param engines the commands to look for on a host, best first
 * @param options the user's own words for the engine
 * @param gpus whether it gets the job's GPUs
 */
public record Container(String image, List<String> engines, List<String> options, boolean gpus) {}
