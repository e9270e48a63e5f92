package jmpi.tests.containers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Running;

/** The Containerfile's image, built by rootless Podman for the user nobody. image.sh keeps it. */
final class TestImage implements AutoCloseable {
  static final String NAME = "localhost/jmpi";

  private static final Path CACHE = Path.of("/var/cache/jmpi-containers");

  private final Path folder;
  private final Running keeper;

  TestImage() throws IOException {
    Product.require(System.getProperty("user.name").equals("root"), "root, to change user");
    List.of("podman", "runc", "newuidmap", "ssh-keygen").forEach(Product::requireCommand);
    for (String file : List.of("base.tar", "apptainer/bin/apptainer")) {
      Product.require(Files.exists(CACHE.resolve(file)), file + " of .ci/setup.d/containers.sh");
    }
    // That user may be unable to enter the checkout, and the JVM's temporary folder is in it.
    folder = Files.createTempDirectory(Path.of("/tmp"), "jmpi-image-");
    keeper =
        Product.command(
                "sh", script("image.sh"), Product.root(), System.getProperty("java.home"), folder)
            .within(Duration.ofMinutes(10))
            .start();
    keeper.awaitLines(1, "ready");
  }

  private static Path script(String name) {
    return Product.root().resolve("tests/src/test/resources/jmpi/tests/containers/" + name);
  }

  /** A new folder that the user owns. */
  Path newFolder(String name) {
    Path made = folder.resolve(name);
    Product.command("install", "-d", "-o", "nobody", "-g", "nogroup", made).run().succeeded();
    return made;
  }

  /** One of jmpi's commands, where the user may run it. */
  Path tool(String name) {
    return folder.resolve("dist/target/jmpi/bin").resolve(name);
  }

  Command asUser(Object... words) {
    return Product.command("sh", script("as-user.sh"), List.of(words)).in(folder);
  }

  /** The names of the user's containers, whether or not they run. */
  List<String> containers() {
    return asUser("podman", "ps", "--all", "--format={{.Names}}").run().succeeded().lines();
  }

  @Override
  public void close() {
    keeper.endInput("");
    keeper.await();
  }
}
