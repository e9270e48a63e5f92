/** Explains a job: why it hangs, and what its ranks have found to be mismatched. */
@NullMarked
package jmpi.launcher.diagnosis;

import org.jspecify.annotations.NullMarked;
