package jmpi.launcher.job;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jmpi.internal.control.FromAgent;
import jmpi.internal.control.HostAddresses;
import jmpi.internal.control.HostSurvey;
import jmpi.internal.control.ToAgent;
import jmpi.internal.text.Table;
import jmpi.launcher.lifecycle.AddressSurvey;
import jmpi.launcher.lifecycle.Effect;
import jmpi.launcher.lifecycle.Event;

/** {@code --check-hosts}: starts agents with no ranks, and prints what each finds. */
public final class HostCheck {
  private static final List<String> HEADER =
      List.of(
          "host",
          "reachable",
          "java",
          "cores",
          "numa nodes",
          "shared memory",
          "fast fabric",
          "providers",
          "reaches others");

  /** libfabric's providers that use no fast fabric. */
  private static final List<String> SLOW_PROVIDERS = List.of("tcp", "net", "sockets", "udp", "shm");

  private static final List<String> NO_PROVIDER = List.of("none", "no libfabric");

  private final Agents agents;
  private final List<Integer> all;
  private final AddressSurvey addresses;
  private final Map<Integer, HostSurvey> surveys = new TreeMap<>();
  private final Map<Integer, String> failures = new TreeMap<>();

  public HostCheck(Agents agents) {
    this.agents = agents;
    all = IntStream.range(0, agents.count()).boxed().toList();
    addresses = new AddressSurvey(agents.plan(), all);
  }

  /** Prints a line for each host, and gives 0 if a job could run on all of them. */
  public int run(PrintStream out) throws InterruptedException {
    agents.start(new Effect.StartWorld(agents.plan(), agents.hosts(), all));
    while (surveys.size() + failures.size() < agents.count()) {
      Event event = agents.poll(Long.MAX_VALUE);
      if (event instanceof Event.HostLost lost) {
        failed(lost.host(), lost.message());
      } else if (event instanceof Event.Received received) {
        receive(received.host(), received.message());
      }
    }
    agents.broadcast(new ToAgent.Stop(0));
    agents.close();

    List<String> problems = new ArrayList<>(failures.values());
    List<String> remarks = new ArrayList<>();
    List<List<String>> rows = new ArrayList<>(List.of(HEADER));
    for (int host = 0; host < agents.count(); host++) {
      rows.add(row(host, problems, remarks));
    }
    Table.ofRows(rows).lines().forEach(out::println);
    remarks.forEach(agents.terminal()::say);
    problems.forEach(agents.terminal()::say);
    return problems.isEmpty() ? 0 : 1;
  }

  private void receive(int host, FromAgent message) {
    if (message instanceof FromAgent.Listening listening) {
      listening(host, listening.addresses());
    } else if (message instanceof FromAgent.Surveyed surveyed && !failures.containsKey(host)) {
      surveys.put(host, surveyed.survey());
    } else if (message instanceof FromAgent.Failed failed) {
      failed(host, "host " + agents.host(host).name() + ": " + failed.reason());
    }
  }

  private void listening(int host, HostAddresses given) {
    addresses
        .listening(host, given)
        .ifPresent(
            survey ->
                all.stream()
                    .filter(each -> !failures.containsKey(each))
                    .forEach(each -> agents.send(each, survey)));
  }

  private void failed(int host, String message) {
    surveys.remove(host);
    failures.putIfAbsent(host, message);
    listening(host, HostAddresses.NONE);
  }

  private List<String> row(int host, List<String> problems, List<String> remarks) {
    String name = agents.host(host).name();
    HostSurvey survey = surveys.get(host);
    if (survey == null) {
      return List.of(name, "no", "-", "-", "-", "-", "-", "-", "-");
    }
    List<Integer> unreached = survey.unreached().stream().filter(surveys::containsKey).toList();
    unreached.forEach(other -> problems.add(addresses.explainUnreached(host, other)));
    List<String> row = new ArrayList<>(List.of(name, "yes"));
    row.addAll(survey.facts());
    judgeFabric(row, problems, remarks);
    row.add(
        unreached.isEmpty()
            ? "yes"
            : unreached.stream()
                .map(other -> agents.host(other).name())
                .collect(Collectors.joining(", ", "not ", "")));
    return row;
  }

  private void judgeFabric(List<String> row, List<String> problems, List<String> remarks) {
    String host = "host " + row.getFirst();
    String devices = row.get(HEADER.indexOf("fast fabric"));
    String provider = row.get(HEADER.indexOf("providers")).split(",", -1)[0];
    boolean wanted = "ofi".equals(agents.plan().job().settings().get("transport"));
    if (wanted && NO_PROVIDER.contains(provider)) {
      String lack = provider.equals("none") ? "no usable provider; see FI_PROVIDER" : provider;
      problems.add(host + " cannot run --transport ofi: it has " + lack);
    } else if (!devices.equals("none") && (!wanted || SLOW_PROVIDERS.contains(provider))) {
      String fix = wanted ? "libfabric would use " + provider : "add --transport ofi";
      remarks.add(
          "%s has a fast fabric, %s, that this job would not use: %s"
              .formatted(host, devices, fix));
    }
  }
}
