/** What the tools with subcommands share: how a command line is run, and their TOML files. */
@NullMarked
package jmpi.internal.cli;

import org.jspecify.annotations.NullMarked;
