package jmpi.internal.transport.shm;

import jmpi.internal.kernel.FrameSink;
import org.jspecify.annotations.Nullable;

/**
 * What the readers of a region know of the peers that write to it, each by its number there.
 *
 * @param sinks where each one's frames go
 * @param waysBack by which each can be woken
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Senders(FrameSink[] sinks, @Nullable RingWriter[] waysBack, BorrowedBlocks blocks) {}
