/** What all calls of a communicator share: its scope, their requests, and their errors. */
@NullMarked
package jmpi.internal.messaging;

import org.jspecify.annotations.NullMarked;
