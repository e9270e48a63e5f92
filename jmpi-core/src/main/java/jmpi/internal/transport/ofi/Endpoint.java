package jmpi.internal.transport.ofi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static jmpi.internal.transport.ofi.Fi.FI_EAGAIN;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import jmpi.MpiException;
import jmpi.MpiException.Kind;

/**
 * A reliable datagram endpoint with its domain, address vector and completion queue. That is the
 * one type of endpoint that every fabric has. Transfers return 0, {@code -FI_EAGAIN} or another
 * negated error, and move on only within {@link #poll}.
 */
final class Endpoint implements AutoCloseable {
  /** Told of each finished transfer. */
  interface Completions {
    /** The length is only that of a receive. The error is 0 or positive. */
    void completed(long context, long length, long error);
  }

  private static final int COMPLETIONS_PER_POLL = 16;
  private static final int QUEUE_ENTRIES = 1024;
  private static final int MOST_NAME_BYTES = 256;

  final Libfabric library;
  final Registrar registrar;
  final byte[] name;

  /** A packet of up to this many bytes is copied within the call, and has no completion. */
  final long injectBytes;

  final long mostReceives;

  private final Arena arena;
  private final MemorySegment result;
  private final MemorySegment failure;
  private final long entries;

  /** Newest first, which is the order in which they must be closed. */
  private final ArrayDeque<Long> opened = new ArrayDeque<>();

  private final long addresses;
  private final long queue;
  private final long endpoint;
  private final NativeFunction send;
  private final NativeFunction inject;
  private final NativeFunction receive;
  private final NativeFunction read;
  private final NativeFunction readQueue;

  /** The arena must outlive the endpoint, and the provider need not. */
  static Endpoint open(Libfabric library, Provider provider, int peers, Arena arena) {
    String which = "the provider " + provider.name() + " on " + provider.device() + ": ";
    if (Long.compareUnsigned(provider.mostMessageBytes(), Packet.CHUNK_BYTES) < 0) {
      throw new MpiException(Kind.IO, which + "it cannot move " + Packet.CHUNK_BYTES + " bytes");
    }
    // A provider that pins memory may fail much later for want of it, and with no clear error.
    boolean mayLackMemory = provider.needs(Fi.FI_MR_ALLOCATED) && LockedMemory.isLow();
    Endpoint made;
    try {
      made = new Endpoint(library, provider, peers, arena);
    } catch (MpiException e) {
      String advice = mayLackMemory ? "; " + LockedMemory.advice() : "";
      throw new MpiException(Kind.IO, which + e.getMessage() + advice, e);
    }
    if (mayLackMemory && !LockedMemory.suffices(made.registrar)) {
      made.close();
      throw new MpiException(Kind.IO, which + LockedMemory.advice());
    }
    return made;
  }

  private Endpoint(Libfabric library, Provider provider, int peers, Arena arena) {
    this.library = library;
    this.arena = arena;
    result = arena.allocate(JAVA_LONG);
    failure = struct();
    entries = arena.allocate((long) COMPLETIONS_PER_POLL * Field.COMPLETION_BYTES, 8).address();
    long info = provider.info();
    injectBytes = Field.TX_ATTR_INJECT_SIZE.get(Field.INFO_TX_ATTR.get(info));
    mostReceives = Field.RX_ATTR_SIZE.get(Field.INFO_RX_ATTR.get(info));
    try {
      long attributes = Field.INFO_FABRIC_ATTR.get(info);
      long fabric =
          keep("fi_fabric", library.function("fi_fabric").call(attributes, result.address(), 0));
      long domain = open("fi_domain", Field.FABRIC_OPS, Field.OPS_FABRIC_DOMAIN, fabric, info);

      attributes = struct().address();
      Field.AV_ATTR_COUNT.set(attributes, peers);
      addresses =
          open("fi_av_open", Field.DOMAIN_OPS, Field.OPS_DOMAIN_AV_OPEN, domain, attributes);

      attributes = struct().address();
      Field.CQ_ATTR_SIZE.set(attributes, QUEUE_ENTRIES);
      Field.CQ_ATTR_FORMAT.set(attributes, Fi.FI_CQ_FORMAT_MSG);
      queue = open("fi_cq_open", Field.DOMAIN_OPS, Field.OPS_DOMAIN_CQ_OPEN, domain, attributes);

      endpoint = open("fi_endpoint", Field.DOMAIN_OPS, Field.OPS_DOMAIN_ENDPOINT, domain, info);
      library.check("fi_ep_bind", bind(endpoint, addresses, 0));
      library.check("fi_ep_bind", bind(endpoint, queue, Fi.FI_SEND | Fi.FI_RECV));
      library.check("fi_enable", enable(endpoint));
      name = name();
      registrar = new Registrar(library, provider, domain, endpoint, result);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    long messages = Field.EP_MSG.get(endpoint);
    send = Field.OPS_MSG_SEND.function(messages);
    inject = Field.OPS_MSG_INJECT.function(messages);
    receive = Field.OPS_MSG_RECV.function(messages);
    read = Field.OPS_RMA_READ.function(Field.EP_RMA.get(endpoint));
    readQueue = Field.OPS_CQ_READ.function(Field.CQ_OPS.get(queue));
  }

  static int bind(long object, long other, long flags) {
    return (int) Field.OPS_BIND.function(Field.FID_OPS.get(object)).call(object, other, flags);
  }

  static int enable(long object) {
    NativeFunction control = Field.OPS_CONTROL.function(Field.FID_OPS.get(object));
    return (int) control.call(object, Fi.FI_ENABLE, 0);
  }

  /** The {@code fi_addr_t} of the endpoint with this name. */
  long resolve(byte[] peerName) {
    try (Arena scratch = Arena.ofConfined()) {
      long bytes = scratch.allocateFrom(JAVA_BYTE, peerName).address();
      NativeFunction insert = Field.OPS_AV_INSERT.function(Field.AV_OPS.get(addresses));
      int inserted = (int) insert.call(addresses, bytes, 1, result.address());
      library.check("fi_av_insert", inserted);
      if (inserted == 0) {
        throw new MpiException(Kind.IO, "fi_av_insert refuses its address");
      }
      return result.get(JAVA_LONG, 0);
    }
  }

  long inject(Buffer packet, int bytes, long to) {
    return inject.call(endpoint, packet.address, bytes, to);
  }

  long send(Buffer packet, int bytes, long to) {
    return send.call(endpoint, packet.address, bytes, packet.descriptor, to, packet.context);
  }

  long receive(Buffer into) {
    long bytes = into.memory.byteSize;
    return receive.call(
        endpoint, into.address, bytes, into.descriptor, Fi.FI_ADDR_UNSPEC, into.context);
  }

  long read(Buffer into, int bytes, long from, long address, long key) {
    return read.call(
        endpoint, into.address, bytes, into.descriptor, from, address, key, into.context, 0);
  }

  /** Lets the provider work, and tells what it has finished. Returns whether there was any. */
  boolean poll(Completions completions) {
    long count = readQueue.call(queue, entries, COMPLETIONS_PER_POLL);
    if (count < 0) {
      return count != -FI_EAGAIN && readFailure(count, completions);
    }
    long end = entries + count * Field.COMPLETION_BYTES;
    for (long entry = entries; entry < end; entry += Field.COMPLETION_BYTES) {
      completions.completed(
          Field.COMPLETION_OP_CONTEXT.get(entry), Field.COMPLETION_LEN.get(entry), 0);
    }
    return count > 0;
  }

  /** Ends all transfers. Their buffers' registrations must be closed after this. */
  void stop() {
    closeNewest();
  }

  @Override
  public void close() {
    while (!opened.isEmpty()) {
      closeNewest();
    }
  }

  /** A failed transfer waits in a queue of its own, and holds up all others until it is read. */
  private boolean readFailure(long status, Completions completions) {
    if (status == -Fi.FI_EAVAIL) {
      long entry = failure.fill((byte) 0).address();
      long count = Field.OPS_CQ_READERR.function(Field.CQ_OPS.get(queue)).call(queue, entry, 0);
      if (count > 0) {
        long error = Math.max(1, Math.abs(Field.ERROR_ERR.get(entry)));
        completions.completed(Field.ERROR_OP_CONTEXT.get(entry), 0, error);
      } else if (count != -FI_EAGAIN) {
        library.check("fi_cq_readerr", count);
      }
      return true;
    }
    if (status != -Fi.FI_EINTR) {
      library.check("fi_cq_read", status);
    }
    return false;
  }

  private MemorySegment struct() {
    return arena.allocate(Field.STRUCT_BYTES, Long.BYTES);
  }

  private long open(String function, Field table, Field opener, long parent, long attributes) {
    return keep(
        function, opener.function(table.get(parent)).call(parent, attributes, result.address(), 0));
  }

  private long keep(String function, long status) {
    library.check(function, status);
    opened.push(result.get(JAVA_LONG, 0));
    return opened.element();
  }

  private byte[] name() {
    MemorySegment bytes = arena.allocate(MOST_NAME_BYTES, Long.BYTES);
    result.set(JAVA_LONG, 0, MOST_NAME_BYTES);
    NativeFunction getName = Field.OPS_CM_GETNAME.function(Field.EP_CM.get(endpoint));
    library.check("fi_getname", getName.call(endpoint, bytes.address(), result.address()));
    return bytes.asSlice(0, result.get(JAVA_LONG, 0)).toArray(JAVA_BYTE);
  }

  private void closeNewest() {
    long object = opened.pop();
    Field.OPS_CLOSE.function(Field.FID_OPS.get(object)).call(object);
  }
}
