package jmpi.internal.transport.ofi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.security.SecureRandom;

/** Registers memory in the way that a provider's modes ask. A region is its {@code fid_mr}. */
final class Registrar {
  private static final int KEYS_AT_ONCE = 4096;

  /** Whether even the buffers of local transfers must be registered. */
  final boolean registersLocal;

  private final Libfabric library;
  private final boolean usesVirtualAddresses;
  private final boolean choosesKeys;
  private final boolean bindsToEndpoint;
  private final long keyMask;
  private final long domain;
  private final long endpoint;
  private final MemorySegment result;
  private final NativeFunction register;
  private NativeFunction close = NativeFunction.at(0);

  /** Random, since a key is all that a stranger would need to read an open region. */
  private final ByteBuffer keys = ByteBuffer.allocate(KEYS_AT_ONCE * Long.BYTES).limit(0);

  private final SecureRandom random = new SecureRandom();

  Registrar(
      Libfabric library, Provider provider, long domain, long endpoint, MemorySegment result) {
    this.library = library;
    this.domain = domain;
    this.endpoint = endpoint;
    this.result = result;
    registersLocal = provider.needs(Fi.FI_MR_LOCAL);
    usesVirtualAddresses = provider.needs(Fi.FI_MR_VIRT_ADDR);
    choosesKeys = provider.needs(Fi.FI_MR_PROV_KEY);
    bindsToEndpoint = provider.needs(Fi.FI_MR_ENDPOINT);
    long keyBytes = Field.DOMAIN_ATTR_MR_KEY_SIZE.get(Field.INFO_DOMAIN_ATTR.get(provider.info()));
    keyMask = keyBytes >= Long.BYTES ? Long.MAX_VALUE : (1L << (Byte.SIZE * keyBytes)) - 1;
    register = Field.OPS_MR_REG.function(Field.DOMAIN_MR.get(domain));
  }

  /** Returns the region, or a negated error. */
  long register(long address, long bytes, long access) {
    long key = choosesKeys ? 0 : nextKey();
    int status =
        (int) register.call(domain, address, bytes, access, 0, key, 0, result.address(), 0);
    if (status < 0) {
      return status;
    }
    long region = result.get(JAVA_LONG, 0);
    if (bindsToEndpoint) {
      status = Endpoint.bind(region, endpoint, 0);
      status = status < 0 ? status : Endpoint.enable(region);
      if (status < 0) {
        close(region);
        return status;
      }
    }
    return region;
  }

  /** What a reader must name for the first byte of a region that starts at this address. */
  long remoteAddress(long address) {
    return usesVirtualAddresses ? address : 0;
  }

  void close(long region) {
    long function = Field.OPS_CLOSE.get(Field.FID_OPS.get(region));
    if (function != close.address().address()) {
      close = NativeFunction.at(function);
    }
    // A region that stayed open would outlive its memory.
    library.check("fi_close", close.call(region));
  }

  private long nextKey() {
    if (!keys.hasRemaining()) {
      random.nextBytes(keys.clear().array());
    }
    return keys.getLong() & keyMask;
  }
}
