/**
 * The messages between a rank, its host's agent and jmpirun, and the descriptions of a job that
 * they carry. All three come from one build, so no layout is kept between releases.
 */
@NullMarked
package jmpi.internal.control;

import org.jspecify.annotations.NullMarked;
