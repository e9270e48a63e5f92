package jmpi.internal.transport.ofi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.Set;

/**
 * One way to open an endpoint: a provider on one device or interface.
 *
 * @param info the address of its {@code fi_info}
 */
record Provider(long info) {
  private static final Set<String> OVER_SOCKETS = Set.of("tcp", "net", "sockets", "udp");

  /** With its layers, such as {@code verbs;ofi_rxm}. */
  String name() {
    return NativeFunction.string(Field.FABRIC_ATTR_PROV_NAME.get(Field.INFO_FABRIC_ATTR.get(info)));
  }

  /** As {@code FI_PROVIDER} names it, such as {@code verbs}. */
  String coreName() {
    return name().split(";", -1)[0];
  }

  String device() {
    return NativeFunction.string(Field.DOMAIN_ATTR_NAME.get(Field.INFO_DOMAIN_ATTR.get(info)));
  }

  /** Whether it is libfabric's layer that makes reliable datagrams out of connections. */
  boolean isRxm() {
    return name().contains("ofi_rxm");
  }

  boolean usesSockets() {
    return OVER_SOCKETS.contains(coreName());
  }

  boolean needs(long registrationMode) {
    long modes = Field.DOMAIN_ATTR_MR_MODE.get(Field.INFO_DOMAIN_ATTR.get(info));
    return (modes & registrationMode) != 0;
  }

  long protocol() {
    return Field.EP_ATTR_PROTOCOL.get(Field.INFO_EP_ATTR.get(info));
  }

  long addressFormat() {
    return Field.INFO_ADDR_FORMAT.get(info);
  }

  /** Unsigned. */
  long mostMessageBytes() {
    return Field.EP_ATTR_MAX_MSG_SIZE.get(Field.INFO_EP_ATTR.get(info));
  }

  /** Where it would listen, if its addresses are IP's. */
  Optional<InetAddress> source() {
    long format = addressFormat();
    long socketAddress = Field.INFO_SRC_ADDR.get(info);
    boolean v4 = format == Fi.FI_SOCKADDR_IN;
    if (socketAddress == 0 || !(v4 || format == Fi.FI_SOCKADDR_IN6)) {
      return Optional.empty();
    }
    long start = socketAddress + (v4 ? 4 : 8);
    try {
      byte[] bytes = NativeFunction.ALL_MEMORY.asSlice(start, v4 ? 4 : 16).toArray(JAVA_BYTE);
      return Optional.of(InetAddress.getByAddress(bytes));
    } catch (UnknownHostException e) {
      throw new IllegalStateException("both lengths are those of IP addresses", e);
    }
  }
}
