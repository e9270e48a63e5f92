/** Writes tables and charts as terminal text, CSV, JSON, Markdown, LaTeX, HTML and SVG. */
@NullMarked
package jmpi.internal.report;

import org.jspecify.annotations.NullMarked;
