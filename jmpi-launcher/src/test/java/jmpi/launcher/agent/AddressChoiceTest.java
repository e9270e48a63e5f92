package jmpi.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jmpi.internal.control.Assignment;
import jmpi.internal.control.HostAddresses;
import jmpi.internal.control.JobDescription;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.JvmSharing;
import jmpi.internal.control.NetworkRules;
import jmpi.internal.control.Supervision;
import jmpi.internal.control.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressChoiceTest {
  private static final List<Interfaces.Address> HOST =
      List.of(
          address("lo", "127.0.0.1", -1),
          address("docker0", "172.17.0.1", -1),
          address("eth0", "fe80::1", 1000),
          address("eth0", "2001:db8::5", 1000),
          address("eth0", "192.0.2.5", 1000),
          address("ib0", "10.1.0.5", 100_000));

  private static Interfaces.Address address(String device, String literal, int megabits) {
    return new Interfaces.Address(device, InetAddress.ofLiteral(literal), megabits);
  }

  private static List<String> words(String text) {
    return text == null ? List.of() : List.of(text.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource({
    ",, 10.1.0.5 192.0.2.5 2001:db8::5 172.17.0.1",
    "192.0.2.0/24 ib*,, 192.0.2.5 10.1.0.5",
    ", docker0 2001:db8::/32 10.0.0.0/8, 192.0.2.5",
    "lo,, 127.0.0.1",
    "wlan0,,"
  })
  void addressesAreFilteredAndPutBestFirst(String include, String exclude, String expected) {
    NetworkRules rules = new NetworkRules(words(include), words(exclude), 0, 0, 1);

    assertThat(Interfaces.choose(HOST, rules))
        .isEqualTo(words(expected).stream().map(InetAddress::ofLiteral).toList());
  }

  @Test
  void anAnswerFromTheWrongHostOrJobDoesNotCountAsReachingAHost() throws Exception {
    try (Surveyor first = surveyor("aa", 0);
        Surveyor second = surveyor("aa", 1);
        Surveyor ofOtherJob = surveyor("bb", 3)) {
      List<HostAddresses> claimed =
          Stream.of(first, second, second, ofOtherJob).map(Surveyor::endpoint).toList();

      List<List<InetAddress>> reached = first.reach(claimed);

      assertThat(reached.stream().map(List::isEmpty)).containsExactly(false, false, true, true);
    }
  }

  private static Surveyor surveyor(String secret, int host) throws Exception {
    JobDescription job =
        new JobDescription("id", secret, List.of(), List.of(), List.of(), List.of(), Map.of());
    NetworkRules loopback = new NetworkRules(List.of("127.0.0.0/8"), List.of(), 0, 0, 60_000);
    JobPlan plan =
        new JobPlan(
            job,
            List.of(),
            List.of(),
            JvmSharing.NONE,
            List.of(),
            loopback,
            Supervision.DEFAULT,
            World.initial(0),
            true);
    return new Surveyor(new Assignment(plan, host, Map.of()));
  }
}
