package jmpi.tests.ofi;

import java.nio.file.Files;
import java.nio.file.Path;
import jmpi.tests.Product;

/** What .ci/setup.d installs for the tests of {@code --transport ofi}. */
public final class Libfabric {
  private static final Path VERSION_2 = Path.of("/var/cache/jmpi-libfabric/2/lib");

  private Libfabric() {}

  /** Skips the test where the system has no libfabric. */
  public static void require() {
    Product.requireCommand("fi_pingpong");
  }

  /** The folder of libfabric 2, whose tcp provider is another program than that of 1.17. */
  static Path version2() {
    Product.require(Files.exists(VERSION_2.resolve("libfabric.so.1")), "libfabric in " + VERSION_2);
    return VERSION_2;
  }
}
