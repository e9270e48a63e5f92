package jmpi.launcher.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import jmpi.internal.control.AgentTicket;
import jmpi.internal.control.Assignment;
import jmpi.internal.control.HostAddresses;
import jmpi.internal.control.NetworkRules;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/**
 * Finds an address at which each other host answers. The answer must prove which host gives it,
 * since many hosts have the same address on a bridge of their own.
 */
final class Surveyor implements AutoCloseable {
  private static final int MAX_PROBE_MILLIS = 10_000;
  private static final long HEAD_START_MILLIS = 20;
  private static final int BACKLOG = 1024;

  private final Assignment assignment;
  private final NetworkRules rules;
  private final HostAddresses own;
  private @Nullable GuardedPort guarded;

  Surveyor(Assignment assignment) throws IOException {
    this.assignment = assignment;
    rules = assignment.plan().network();
    List<Interfaces.Address> all = Interfaces.ofThisHost();
    List<InetAddress> addresses = Interfaces.choose(all, rules);
    if (addresses.isEmpty()) {
      List<String> names = all.stream().map(Interfaces.Address::device).distinct().toList();
      throw LaunchException.usage(
          "no interface is left by --if-include and --if-exclude; it has "
              + String.join(", ", names));
    }
    if (addresses.size() > 1 || assignment.plan().size() == 0) {
      String answer = word("answer", assignment.host());
      guarded = new GuardedPort(listen(), word("probe", assignment.host()));
      guarded.open(socket -> AgentTicket.show(answer, socket.getOutputStream()));
    }
    own = new HostAddresses(addresses, guarded == null ? 0 : guarded.port());
  }

  HostAddresses endpoint() {
    return own;
  }

  private ServerSocket listen() throws IOException {
    for (int port = rules.lowPort(); port <= rules.highPort(); port++) {
      try {
        return new ServerSocket(port, BACKLOG);
      } catch (BindException ignored) {
        // Taken; the next may be free.
      }
    }
    throw LaunchException.failure(
        "no port from %s to %s is free; widen --port-range"
            .formatted(rules.lowPort(), rules.highPort()));
  }

  /** The address of each host that works, or none. All are tried at once. */
  List<List<InetAddress>> reach(List<HostAddresses> hosts) throws InterruptedException {
    if (hosts.stream().allMatch(host -> host.probePort() == 0)) {
      return hosts.stream().map(HostAddresses::addresses).toList();
    }
    List<Callable<List<InetAddress>>> searches = new ArrayList<>();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < hosts.size(); i++) {
        int host = i;
        searches.add(() -> search(host, hosts.get(host), threads));
      }
      return threads.invokeAll(searches).stream().map(Future::resultNow).toList();
    }
  }

  private List<InetAddress> search(int host, HostAddresses endpoint, ExecutorService threads)
      throws InterruptedException {
    if (host == assignment.host() || endpoint.probePort() == 0) {
      return endpoint.addresses();
    }
    // A better address gets a head start, but one that drops packets holds nobody up.
    List<Callable<InetAddress>> probes = new ArrayList<>();
    for (InetAddress address : endpoint.addresses()) {
      long delay = HEAD_START_MILLIS * probes.size();
      probes.add(() -> probe(host, new InetSocketAddress(address, endpoint.probePort()), delay));
    }
    try {
      int limit = Math.min(rules.silenceMillis(), MAX_PROBE_MILLIS);
      return List.of(threads.invokeAny(probes, limit, TimeUnit.MILLISECONDS));
    } catch (ExecutionException | TimeoutException e) {
      return List.of();
    }
  }

  private InetAddress probe(int host, InetSocketAddress target, long delayMillis)
      throws IOException, InterruptedException {
    Thread.sleep(delayMillis);
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(target);
      AgentTicket.show(word("probe", host), socket.getOutputStream());
      AgentTicket.expect(word("answer", host), socket.getInputStream());
      return target.getAddress();
    }
  }

  private String word(String purpose, int host) {
    try {
      String text = purpose + host + ":" + assignment.plan().job().secret();
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    if (guarded != null) {
      guarded.close();
    }
  }
}
