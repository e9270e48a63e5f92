package jmpi.internal.transport.threads;

import jmpi.internal.kernel.Memory;
import org.jspecify.annotations.Nullable;

/** A frame in a mailbox. A lender waits to hear that its payload has been read. */
record Frame(
    int sender,
    int kind,
    long context,
    long first,
    long second,
    Memory payload,
    long at,
    int bytes,
    @Nullable MailboxLink lender) {}
