package jmpi.launcher.agent;

import java.util.List;
import jmpi.launcher.spi.Binding;

/** Leaves every rank unbound. */
final class Binder {
  private Binder() {}

  static List<Binding> bind(List<String> policy, String host, List<Integer> ranks) {
    return ranks.stream().map(rank -> Binding.NONE).toList();
  }

  static int numaNodes() {
    return 1;
  }
}
