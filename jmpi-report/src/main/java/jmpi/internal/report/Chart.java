package jmpi.internal.report;

/** A picture of some figures. */
public sealed interface Chart permits Plot, StepChart, StackedColumns, HeatMap {
  /** What it shows, also for those who cannot see it. */
  String title();

  /** An {@code svg} element whose ids start with a prefix, so that a page can hold many. */
  String toSvg(String idPrefix);
}
