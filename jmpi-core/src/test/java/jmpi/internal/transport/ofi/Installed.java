package jmpi.internal.transport.ofi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

/** Skips a test where something is not installed, except in CI. */
public final class Installed {
  /** The build names a provider, so that libfabric looks for no other. */
  private static final boolean HAS_PROVIDER =
      System.getenv("FI_PROVIDER") != null && !ProviderList.names().startsWith("no");

  private Installed() {}

  public static void requireLibfabric() {
    require(HAS_PROVIDER, "libfabric, with the provider that FI_PROVIDER names");
  }

  static void require(boolean present, String what) {
    assertThat(present || !"true".equals(System.getenv("CI"))).as("CI has " + what).isTrue();
    assumeTrue(present, "needs " + what);
  }
}
