package jmpi.launcher.spi;

import java.nio.file.Path;
import java.util.Map;

/**
 * An agent that has been started on a host.
 *
 * @param process its three streams, {@code waitFor} and {@code destroy}; nothing else is used. Text
 *     that a login script prints before the agent's greeting is skipped. If it ends without a
 *     greeting, the user is shown its standard error. Closing its standard input ends it.
 * @param copies where those of the user's files that had to be copied are on the host
 */
public record StartedAgent(Process process, Map<Path, String> copies) {}
