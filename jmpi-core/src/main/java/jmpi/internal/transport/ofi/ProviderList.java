package jmpi.internal.transport.ofi;

import java.util.Map;
import java.util.stream.Collectors;
import jmpi.MpiException;

/**
 * Prints the providers that a rank of this host could use, best first, for {@code --check-hosts}.
 * It is a process of its own, so that no provider's code runs in an agent.
 */
public final class ProviderList {
  private ProviderList() {}

  public static void main(String[] arguments) {
    System.out.println(names());
  }

  static String names() {
    return SignalGuard.around(ProviderList::ask);
  }

  private static String ask() {
    try (Libfabric library = new Libfabric(Map.of())) {
      String names =
          library.providers(true).stream()
              .map(Provider::coreName)
              .distinct()
              .collect(Collectors.joining(","));
      return names.isEmpty() ? "none" : names;
    } catch (MpiException e) {
      return e.getCause() == null ? "none" : "no libfabric";
    }
  }
}
