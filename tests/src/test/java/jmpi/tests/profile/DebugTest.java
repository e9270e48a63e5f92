package jmpi.tests.profile;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.IntegerValue;
import com.sun.jdi.StackFrame;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.ClassPrepareRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.Communicator;
import jmpi.Mpi;
import jmpi.Op;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ranks under the JDK's own debugger interface, on which IDEs and jdb are built. */
class DebugTest {
  private static final Pattern PORT = Pattern.compile("jdb -attach 127.0.0.1:(\\d+)\n");
  private static final int HOST_TIMEOUT_SECONDS = 3;

  @TempDir Path folder;

  public static final class Sum {
    private Sum() {}

    public static void main(String[] arguments) {
      try (Mpi mpi = Mpi.init()) {
        Communicator world = mpi.world();
        System.out.println("pid " + ProcessHandle.current().pid() + " of rank " + world.rank());
        System.out.println("sum " + world.allReduce(part(world.rank()), Op.SUM));
      }
    }

    static int part(int rank) {
      return rank;
    }
  }

  @Test
  void aRankOnAnotherHostStopsAtABreakpointWhileASilentHostEndsNothing() throws Exception {
    List<Object> hosts = TwoHosts.options(folder, "");
    try (Running job =
        Product.jmpirun(hosts, "--host-timeout", HOST_TIMEOUT_SECONDS, "--debug", 1, Sum.class)
            .start()) {
      int port = awaitPort(job);
      assertThat(job.err())
          .contains("rank 1 on west waits", "ssh -N -L %d:127.0.0.1:%d west".formatted(port, port));
      try (Socket stranger = new Socket(InetAddress.getLoopbackAddress(), port)) {
        stranger.getOutputStream().write("GET / HTTP/1.0".getBytes(StandardCharsets.US_ASCII));
        assertThat(stranger.getInputStream().read()).isEqualTo(-1);
      }
      assertThat(job.err()).doesNotContain("is attached");

      VirtualMachine rank = attach(port);
      StackFrame frame = runToPart(rank);
      assertThat(((IntegerValue) frame.getArgumentValues().getFirst()).value()).isEqualTo(1);
      long peer = Long.parseLong(job.awaitLines(1, "of rank 0").getFirst().split(" ", -1)[1]);
      long agent = ProcessHandle.of(peer).flatMap(ProcessHandle::parent).orElseThrow().pid();
      Running.signal("STOP", agent);
      try {
        Thread.sleep(1000L * HOST_TIMEOUT_SECONDS + 500);
      } finally {
        Running.signal("CONT", agent);
      }
      frame.setValue(frame.visibleVariableByName("rank"), rank.mirrorOf(42));
      rank.dispose();

      Result result = job.await().succeeded();
      assertThat(result.lines()).filteredOn("sum 42"::equals).hasSize(2);
    }
  }

  @Test
  void aRankOrPortThatCannotBeHadIsRefused() throws IOException {
    assertThat(Product.jmpirun("-np", 2, "--debug", 2, Sum.class).run().exitedWith(2).messages())
        .containsExactly("jmpirun: --debug 2 names no rank: the job's are 0 to 1");
    try (ServerSocket taken = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      Result result =
          Product.jmpirun("-np", 1, "--debug", 0, "--debug-port", taken.getLocalPort(), Sum.class)
              .run();

      assertThat(result.exitedWith(1).messages())
          .singleElement()
          .asString()
          .contains("choose another --debug-port");
    }
  }

  private static int awaitPort(Running job) {
    job.until(() -> PORT.matcher(job.err()).find(), "the debugger's port");
    Matcher said = PORT.matcher(job.err());
    assertThat(said.find()).isTrue();
    return Integer.parseInt(said.group(1));
  }

  private static VirtualMachine attach(int port) throws Exception {
    AttachingConnector sockets =
        Bootstrap.virtualMachineManager().attachingConnectors().stream()
            .filter(connector -> connector.name().equals("com.sun.jdi.SocketAttach"))
            .findFirst()
            .orElseThrow();
    Map<String, Connector.Argument> arguments = sockets.defaultArguments();
    arguments.get("hostname").setValue("127.0.0.1");
    arguments.get("port").setValue(Integer.toString(port));
    return sockets.attach(arguments);
  }

  /** Lets a JVM that has yet to start run as far as {@link Sum#part}, and leaves it suspended. */
  private static StackFrame runToPart(VirtualMachine rank) throws Exception {
    ClassPrepareRequest loading = rank.eventRequestManager().createClassPrepareRequest();
    loading.addClassFilter(Sum.class.getName());
    loading.enable();
    while (true) {
      EventSet events = rank.eventQueue().remove();
      for (Event event : events) {
        if (event instanceof ClassPrepareEvent loaded) {
          rank.eventRequestManager()
              .createBreakpointRequest(
                  loaded.referenceType().methodsByName("part").getFirst().location())
              .enable();
        } else if (event instanceof BreakpointEvent stop) {
          return stop.thread().frame(0);
        }
      }
      events.resume();
    }
  }
}
