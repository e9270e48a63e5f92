/** What a schedule is: one rank's part in a collective, as steps over spans of bytes. */
@NullMarked
package jmpi.internal.schedule;

import org.jspecify.annotations.NullMarked;
