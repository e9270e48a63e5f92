/** The probe command, which records what the iperf-dd program measures. */
@NullMarked
package jmpi.internal.bench.probe;

import org.jspecify.annotations.NullMarked;
