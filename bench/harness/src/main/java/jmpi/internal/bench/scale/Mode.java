package jmpi.internal.bench.scale;

import jmpi.internal.bench.results.Point;

/** Whether a problem keeps its size as ranks are added, or grows with them. */
enum Mode {
  STRONG,
  WEAK;

  String label() {
    return this == STRONG ? Point.STRONG : Point.WEAK;
  }
}
