/** TLS 1.3 between ends that know each other by a key's fingerprint, and trust no authority. */
@NullMarked
package jmpi.internal.tls;

import org.jspecify.annotations.NullMarked;
