package jmpi.internal.schedule;

import java.util.List;

/** One rank's part in a collective. No transfer is left running after the last step. */
public record Schedule(List<Step> steps, long scratchBytes) {}
