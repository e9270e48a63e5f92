/** miniXyce: transient simulation of linear circuits, by backward Euler steps and GMRES. */
@NullMarked
package jmpi.miniapps.minixyce;

import org.jspecify.annotations.NullMarked;
