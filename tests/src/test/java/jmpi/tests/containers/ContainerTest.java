package jmpi.tests.containers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The image, and jobs in containers of it under real engines. */
class ContainerTest {
  private static final String PROGRAM = Surroundings.class.getName();

  /** The image with the program's jar added, as the manual tells users to. */
  private static final String EXTENDED = "localhost/extended";

  private static TestImage image;

  /** Holds app.jar, the same classes as a folder, and SSH keys. */
  private static Path files;

  private static Path work;

  @BeforeAll
  @Timeout(600)
  static void build() throws IOException {
    image = new TestImage();
    files = image.newFolder("files");
    work = image.newFolder("it's a \"folder\", $HOME: " + letter());
    shell(
        """
        mkdir -p classes/jmpi/tests/containers
        cp "$1"/jmpi/tests/containers/Surroundings.class classes/jmpi/tests/containers/
        "$2/bin/jar" --create --file app.jar --main-class "$3" -C classes .
        printf 'FROM %s\\nCOPY app.jar /opt/app/\\n' "$4" >Containerfile
        for key in host user; do ssh-keygen -q -N '' -t ed25519 -f $key; done
        printf 'HostKeyAlias served\\nIdentityFile %s/user\\nUserKnownHostsFile %s/known\\n' \\
          "$PWD" "$PWD" >config
        echo "served $(cat host.pub)" >known
        chown -R nobody . && chmod a+r host
        """,
        Product.testClasses(), System.getProperty("java.home"), PROGRAM, TestImage.NAME);
    image.asUser("podman", "build", "--pull=never", "--tag", EXTENDED, files).run().succeeded();
  }

  /** Outside ASCII, where this JVM can put such a letter in a file's name. */
  private static String letter() {
    return "UTF-8".equals(System.getProperty("sun.jnu.encoding")) ? "é" : "e";
  }

  @AfterAll
  static void remove() {
    if (image != null) {
      image.close();
    }
  }

  @AfterEach
  void noContainerIsLeft() {
    assertThat(image.containers()).isEmpty();
  }

  private static void shell(String script, Object... arguments) {
    Product.command("sh", "-ec", script, "sh", List.of(arguments)).in(files).run().succeeded();
  }

  private static Command jmpirun(Object... words) {
    return image.asUser(image.tool("jmpirun"), "--timeout", 90, List.of(words)).in(work);
  }

  private static Set<String> seen(String out, String fact) {
    return out.lines()
        .filter(line -> line.startsWith("rank="))
        .map(line -> line.replaceFirst(".*\\b" + fact + "=(\\S+).*", "$1"))
        .collect(Collectors.toSet());
  }

  private static List<Object> serve() {
    return List.of(
        List.of("serve", "--listen", "127.0.0.1", "--port", 0),
        List.of("--host-key", files.resolve("host")),
        List.of("--authorized-keys", files.resolve("user.pub")));
  }

  private static String hostOf(Running server) {
    String line = server.awaitLines(1, "listening on").getFirst();
    return "127.0.0.1 slots=1 port=" + line.replaceAll(".*:", "");
  }

  @Test
  void theImageIsUnprivilegedHasNoOpenSshAndHasAStartUpCacheThatFits() {
    String script =
        """
        id -u; grep CapEff /proc/self/status; command -v ssh sshd
        find / -xdev -type f -perm /6000 2>/dev/null
        . /opt/jmpi/bin/jmpi-env.sh; java=/opt/java/bin/java home=/opt/jmpi; jmpi_find_cache
        java -XX:AOTMode=on "-XX:AOTCache=${cache:?}" -XX:+UseSerialGC \\
          --enable-native-access=ALL-UNNAMED -jar /opt/jmpi/lib/tools/jmpi-launcher.jar --version
        """;
    List<String> lines =
        image
            .asUser("podman", "run", "--rm", "--network=none", TestImage.NAME, "sh", "-c", script)
            .run()
            .succeeded()
            .lines();
    assertThat(lines).hasSize(3).startsWith("1000", "CapEff:\t0000000000000000");
    assertThat(lines.getLast()).startsWith("jmpirun ");
  }

  @Test
  void anAgentInTheImageHasAStartUpCacheToo() {
    String showAgent = "cat /proc/$JMPI_AGENT_PID/cmdline";
    Command job = jmpirun("--container", TestImage.NAME, "-np", 1, "sh", "-c", showAgent);
    assertThat(job.run().succeeded().out()).contains("-XX:AOTCache=/opt/jmpi/lib/cache/agent.aot");
  }

  @Test
  void theImageServesSshWithAReadOnlyRootAndAnUnknownUser() {
    try (Running server =
        image
            .asUser(
                List.of("podman", "run", "--rm", "--network=host", "--read-only", "--passwd=false"),
                List.of("--user=54321", "--cap-drop=ALL", "--volume", files + ":" + files + ":ro"),
                List.of(TestImage.NAME, "jmpirun", serve()))
            .start()) {
      Result result =
          jmpirun(
                  List.of("--ssh-config", files.resolve("config"), "--host", hostOf(server)),
                  List.of("minife", "-nx", 8, "-ny", 8, "-nz", 8, "-write_report", 0))
              .run();
      server.handle().destroy();
      server.await();
      assertThat(result.succeeded().out()).contains("Final Resid Norm");
    }
  }

  /** The limits are files where the kernel would show them, since a test may make no cgroup. */
  @Test
  void ranksShareOneContainerAndSizeThemselvesToItsLimits() {
    boolean unified = Files.exists(Path.of("/sys/fs/cgroup/cgroup.controllers"));
    shell(
        """
        mkdir limits && cd limits && echo cpu cpuset io memory pids >cgroup.controllers
        echo 100000 | tee cpu.cfs_period_us >cpu.cfs_quota_us && echo 100000 100000 >cpu.max
        echo 536870912 | tee memory.max >memory.limit_in_bytes
        """);
    List<String> mounts =
        (unified ? List.of("") : List.of("/cpu", "/memory"))
            .stream()
                .map(
                    part ->
                        "--container-option=-v=%s/limits:/sys/fs/cgroup%s:ro"
                            .formatted(files, part))
                .toList();
    Result result =
        jmpirun(
                List.of("--container", TestImage.NAME, mounts, "-np", 3, "--oversubscribe"),
                List.of("-cp", files.resolve("classes"), PROGRAM))
            .input("\020\021\n")
            .run()
            .succeeded();
    assertThat(result.err()).isEmpty();
    assertThat(result.lines()).hasSize(4).contains("input 10110a");
    assertThat(seen(result.out(), "image")).containsExactly("true");
    assertThat(seen(result.out(), "container")).hasSize(1);
    assertThat(seen(result.out(), "cores")).containsExactly("1");
    assertThat(seen(result.out(), "shm")).containsExactly("62");
    assertThat(seen(result.out(), "heap"))
        .allSatisfy(heap -> assertThat(3 * Integer.parseInt(heap)).isBetween(180, 256));
  }

  @Test
  void aJarThatOnlyTheImageHasRunsAndAMissingOneIsNamed() {
    Result result = jmpirun("--container", EXTENDED, "-np", 1, "/opt/app/app.jar").run();
    assertThat(seen(result.succeeded().out(), "rank")).containsExactly("0");
    assertThat(
            jmpirun("--container", EXTENDED, "-np", 1, "/opt/app/no.jar").run().exitedWith(2).err())
        .contains("in the container", "/opt/app/no.jar")
        .hasLineCount(1);
  }

  @Test
  void aHostReachedBySshGetsItsOwnContainerAndACopyOfTheProgram() {
    Path hidden = image.newFolder("hidden");
    shell("cp app.jar \"$1\"", hidden);
    String hide = "mount -t tmpfs tmpfs \"$0\" && exec \"$@\"";
    try (Running server =
        image
            .asUser("env", "XDG_CACHE_HOME=" + files, image.tool("jmpirun"), serve())
            .under("unshare", "--mount", "sh", "-c", hide, hidden.toString())
            .start()) {
      Result result =
          jmpirun(
                  List.of("--container", TestImage.NAME, "--if-include", "lo"),
                  List.of("--ssh-config", files.resolve("config")),
                  List.of("--host", "localhost," + hostOf(server), hidden.resolve("app.jar")))
              .run()
              .succeeded();
      assertThat(seen(result.out(), "image")).containsExactly("true");
      assertThat(seen(result.out(), "container")).hasSize(2);
      assertThat(files.resolve("jmpi/copies-1")).isNotEmptyDirectory();
    }
  }

  @Test
  void apptainerRunsTheRanksOfASchedulersHost() {
    shell(
        """
        mkdir bin && printf '#!/bin/sh\\nexec /bin/sh\\n' >bin/qrsh && chmod 755 bin/qrsh
        echo 'node7 2 all.q@node7 UNDEFINED' >allocation
        """);
    String unpack =
        """
        mkdir sandbox && podman export "$(podman create --name export "$0")" | tar -x -C sandbox
        podman rm export
        """;
    image.asUser("sh", "-ec", unpack, TestImage.NAME).in(files).run().succeeded();
    Result result =
        image
            .asUser(
                List.of("sh", "-c", "PATH=$0/bin:$PATH exec env \"$@\"", files),
                List.of("JOB_ID=1", "PE_HOSTFILE=" + files.resolve("allocation")),
                List.of(image.tool("jmpirun"), "--timeout", 90),
                List.of("--container", files.resolve("sandbox"), files.resolve("app.jar")))
            .in(work)
            .run()
            .succeeded();
    assertThat(seen(result.out(), "rank")).containsExactlyInAnyOrder("0", "1");
    assertThat(seen(result.out(), "image")).containsExactly("true");

    String fillTmp = "head -c 70M /dev/zero >/tmp/large && echo GPUs $CUDA_VISIBLE_DEVICES";
    Path scratch = image.newFolder("scratch");
    Result large =
        image
            .asUser(
                List.of("env", "CUDA_VISIBLE_DEVICES=2,3", "TMPDIR=" + scratch),
                List.of(image.tool("jmpirun"), "--timeout", 90, "-np", 1),
                List.of("--container", files.resolve("sandbox"), "sh", "-c", fillTmp))
            .in(work)
            .run();
    assertThat(large.succeeded().lines()).containsExactly("GPUs 2,3");
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void jmpibenchRunsAStudyInContainers() throws IOException {
    image
        .asUser(
            List.of(image.tool("jmpibench"), "scale", "--container", TestImage.NAME),
            // jmpirun refuses this unless it is also given the image.
            "--jmpirun=--container-engine=podman",
            List.of("--apps", "minife", "--mode", "strong", "--ranks", 2, "--size", 8),
            List.of("--repetitions", 1))
        .in(work)
        .run()
        .succeeded();
    assertThat(Files.readAllLines(work.resolve("scale.csv")).getLast())
        .startsWith("minife,container,strong,2,1,")
        .contains(",ok,", "final_residual=");
  }

  @Test
  void aStoppedJobLeavesWhatItWroteAsTheUserAndNoContainer() throws IOException {
    for (String signal : List.of("TERM", "KILL")) {
      try (Running job =
          jmpirun(
                  "--container",
                  TestImage.NAME,
                  "-np",
                  1,
                  "sh",
                  "-c",
                  "pwd >made; echo up; sleep 100")
              .start()) {
        job.awaitLines(1, "up");
        assertThat(image.containers()).singleElement().asString().startsWith("jmpi-");
        Running.signal(signal, job.handle().pid());
        job.await();
        job.until(() -> image.containers().isEmpty(), "the container to go after " + signal);
      }
    }
    assertThat(work.resolve("made")).hasContent(work.toString());
    assertThat(Files.getOwner(work.resolve("made")).getName()).isEqualTo("nobody");
    // So short a time is up while the engine is at work.
    try (Running job =
        jmpirun("--container", TestImage.NAME, "--timeout", 0.4, "-np", 1, "sleep", 100).start()) {
      job.await().exitedWith(124);
    }
  }

  @Test
  void anImageOrEngineThatWillNotDoIsNamed() {
    assertThat(failure("--container", "localhost/absent", "--container-option=--pull=never"))
        .contains("localhost/absent", "image not known");
    assertThat(failure("--container", "localhost/base")).contains("the image lacks /opt/java");
    assertThat(failure("--container", TestImage.NAME, "--container-engine", "/absent/podman"))
        .contains("found no container engine", "/absent/podman");
  }

  private static String failure(Object... options) {
    String said = jmpirun(List.of(options), "-np", 1, "true").run().exitedWith(1).err();
    assertThat(said).startsWith("jmpirun: localhost: ").hasLineCount(1);
    return said;
  }
}
