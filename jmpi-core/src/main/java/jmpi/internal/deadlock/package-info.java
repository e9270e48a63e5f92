/**
 * Finds deadlocks in the snapshots of a job's ranks, and words the reports. It runs in jmpirun, or
 * beside the ranks of a job that has no launcher.
 */
@NullMarked
package jmpi.internal.deadlock;

import org.jspecify.annotations.NullMarked;
