/** What the miniapps share: their start, input files, result files and number formats. */
@NullMarked
package jmpi.miniapps.common;

import org.jspecify.annotations.NullMarked;
