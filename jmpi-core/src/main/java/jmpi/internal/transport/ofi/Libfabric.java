package jmpi.internal.transport.ofi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static jmpi.internal.transport.ofi.Fi.FI_CONTEXT;
import static jmpi.internal.transport.ofi.Fi.FI_CONTEXT2;
import static jmpi.internal.transport.ofi.Fi.FI_ENODATA;
import static jmpi.internal.transport.ofi.Fi.FI_EP_RDM;
import static jmpi.internal.transport.ofi.Fi.FI_MR_ALLOCATED;
import static jmpi.internal.transport.ofi.Fi.FI_MR_ENDPOINT;
import static jmpi.internal.transport.ofi.Fi.FI_MR_LOCAL;
import static jmpi.internal.transport.ofi.Fi.FI_MR_PROV_KEY;
import static jmpi.internal.transport.ofi.Fi.FI_MR_VIRT_ADDR;
import static jmpi.internal.transport.ofi.Fi.FI_MSG;
import static jmpi.internal.transport.ofi.Fi.FI_READ;
import static jmpi.internal.transport.ofi.Fi.FI_RECV;
import static jmpi.internal.transport.ofi.Fi.FI_REMOTE_READ;
import static jmpi.internal.transport.ofi.Fi.FI_RMA;
import static jmpi.internal.transport.ofi.Fi.FI_RM_ENABLED;
import static jmpi.internal.transport.ofi.Fi.FI_SEND;
import static jmpi.internal.transport.ofi.Fi.FI_THREAD_DOMAIN;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jmpi.MpiException;
import jmpi.MpiException.Kind;

/** The system's libfabric, and what it offers. Use it within a {@link SignalGuard}. */
final class Libfabric implements AutoCloseable {
  static final String LIBRARY = "libfabric.so.1";

  /** The newest API whose rules this code follows. From 1.18, EFA may use its device's reads. */
  private static final int API_VERSION = 1 << 16 | 18;

  /** What libfabric's variables are where the user has not set them. */
  private static final Map<String, String> DEFAULTS =
      Map.of(
          // libpsm_infinipath would take the JVM's signals from the moment it is loaded.
          "IPATH_NO_BACKTRACE", "1",
          // So would EFA's inner shm provider, whose work jmpi does itself.
          "FI_EFA_ENABLE_SHM_TRANSFER", "0",
          // A cached registration stays open to remote reads after its transfer.
          "FI_MR_CACHE_MAX_COUNT", "0",
          // Otherwise verbs pins 2 MB for each pair of ranks.
          "FI_OFI_RXM_USE_SRX", "1",
          "FI_OFI_RXM_MSG_RX_SIZE", "512",
          // RxM's completion queue grows with this. At its default, small devices say EINVAL.
          "FI_UNIVERSE_SIZE", "128",
          // Over tcp, a packet then goes in one piece, with no rendezvous of the provider's own.
          "FI_OFI_RXM_EAGER_LIMIT", Integer.toString(Packet.BYTES));

  private final SymbolLookup symbols;
  private final NativeFunction strerror;
  private final List<Long> lists = new ArrayList<>();

  /**
   * Loads the library for good, since providers leave threads and exit handlers behind.
   *
   * @param variables further defaults for libfabric's variables
   */
  @SuppressWarnings("restricted")
  Libfabric(Map<String, String> variables) {
    Map<String, String> all = new HashMap<>(DEFAULTS);
    all.putAll(variables);
    NativeFunction setenv = NativeFunction.ofLibc("setenv");
    try (Arena arena = Arena.ofConfined()) {
      for (Map.Entry<String, String> variable : all.entrySet()) {
        long name = arena.allocateFrom(variable.getKey()).address();
        setenv.call(name, arena.allocateFrom(variable.getValue()).address(), 0);
      }
    }
    try {
      symbols = SymbolLookup.libraryLookup(LIBRARY, Arena.global());
    } catch (IllegalArgumentException e) {
      throw new MpiException(
          Kind.IO,
          LIBRARY + " cannot be loaded; install libfabric, or pass its folder in LD_LIBRARY_PATH",
          e);
    }
    strerror = function("fi_strerror");
  }

  NativeFunction function(String name) {
    return new NativeFunction(symbols.findOrThrow(name));
  }

  /**
   * The endpoints that can carry jmpi's frames, best first, until this is closed.
   *
   * @param remote whether they must reach other hosts
   */
  List<Provider> providers(boolean remote) {
    long reach = remote ? Fi.FI_REMOTE_COMM : 0;
    long modes = FI_MR_VIRT_ADDR | FI_MR_ALLOCATED | FI_MR_PROV_KEY | FI_MR_ENDPOINT;
    List<Provider> found = providers(reach, modes | FI_MR_LOCAL);
    // RxM opens to remote reads whatever is registered for sending. Left alone, it copies packets
    // through registered buffers of its own, which are closed to them.
    boolean better = !found.isEmpty() && found.getFirst().isRxm();
    return better && found.getFirst().needs(FI_MR_LOCAL) ? providers(reach, modes) : found;
  }

  /** Words for an error number of either sign. Any thread may ask, also after the close. */
  String explain(long error) {
    return NativeFunction.string(strerror.call(Math.abs(error)));
  }

  /** Throws if a function that returns an {@code int} has failed. */
  void check(String function, long result) {
    int code = (int) result;
    if (code < 0) {
      throw new MpiException(Kind.IO, function + " failed: " + explain(code));
    }
  }

  @Override
  public void close() {
    for (long list : lists) {
      function("fi_freeinfo").call(list);
    }
    lists.clear();
  }

  private List<Provider> providers(long reach, long registrationModes) {
    long hints = function("fi_dupinfo").call(0);
    lists.add(hints);
    Field.INFO_CAPS.set(
        hints, FI_MSG | FI_SEND | FI_RECV | FI_RMA | FI_READ | FI_REMOTE_READ | reach);
    Field.INFO_MODE.set(hints, FI_CONTEXT | FI_CONTEXT2);
    Field.EP_ATTR_TYPE.set(Field.INFO_EP_ATTR.get(hints), FI_EP_RDM);
    long domain = Field.INFO_DOMAIN_ATTR.get(hints);
    Field.DOMAIN_ATTR_THREADING.set(domain, FI_THREAD_DOMAIN);
    Field.DOMAIN_ATTR_RESOURCE_MGMT.set(domain, FI_RM_ENABLED);
    Field.DOMAIN_ATTR_MR_MODE.set(domain, registrationModes);
    int version = Math.min((int) function("fi_version").call(0), API_VERSION);
    List<Provider> found = new ArrayList<>();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment list = arena.allocate(JAVA_LONG);
      int result = (int) function("fi_getinfo").call(version, 0, 0, 0, hints, list.address());
      if (result != -FI_ENODATA) {
        check("fi_getinfo", result);
        lists.add(list.get(JAVA_LONG, 0));
        for (long info = lists.getLast(); info != 0; info = Field.INFO_NEXT.get(info)) {
          found.add(new Provider(info));
        }
      }
    }
    return found;
  }
}
