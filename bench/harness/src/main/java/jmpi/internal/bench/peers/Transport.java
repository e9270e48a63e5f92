package jmpi.internal.bench.peers;

import java.util.Map;
import java.util.Objects;
import jmpi.internal.text.Text;

/** How ranks on this machine reach each other. */
enum Transport {
  SHM,
  TCP,
  OFI;

  String label() {
    return Text.lower(name());
  }

  /** What holds every library to one libfabric provider: the user's, or else tcp on loopback. */
  Map<String, String> variables() {
    return this != OFI
        ? Map.of()
        : Map.of(
            "FI_PROVIDER", provider(),
            "FI_TCP_IFACE", Objects.requireNonNullElse(System.getenv("FI_TCP_IFACE"), "lo"));
  }

  static String provider() {
    return Objects.requireNonNullElse(System.getenv("FI_PROVIDER"), "tcp");
  }
}
