package jmpi.launcher.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import org.apache.sshd.client.config.hosts.HostConfigEntry;
import org.jspecify.annotations.Nullable;

/**
 * The user's and the system's SSH configuration. It is read by {@code ssh -G}, since SSHD's parser
 * skips Include and rejects Match; that parser serves only where there is no ssh.
 *
 * @param file the one file to read instead of the usual ones, if any
 * @param options each as NAME=VALUE; they override the files
 */
record Configuration(@Nullable Path file, List<String> options, Map<String, String> environment) {
  private static final Map<String, List<String>> DEFAULTS =
      Map.of(
          "identityfile", List.of("~/.ssh/id_rsa", "~/.ssh/id_ecdsa", "~/.ssh/id_ed25519"),
          "userknownhostsfile", List.of("~/.ssh/known_hosts"),
          "globalknownhostsfile", List.of("/etc/ssh/ssh_known_hosts"));

  /** As with ssh -o, the options hold for the hosts themselves and not for their jump hosts. */
  Configuration forJumpHosts() {
    return new Configuration(file, List.of(), environment);
  }

  /** The start of an ssh command that has this configuration. */
  List<String> sshCommand() {
    List<String> words = new ArrayList<>(List.of("ssh"));
    if (file != null) {
      words.addAll(List.of("-F", file.toString()));
    }
    options.forEach(option -> words.addAll(List.of("-o", option)));
    return words;
  }

  Settings of(Host host) throws InterruptedException {
    List<String> words = sshCommand();
    if (host.user() != null) {
      words.addAll(1, List.of("-l", host.user()));
    }
    if (host.port() != 0) {
      words.addAll(1, List.of("-p", Integer.toString(host.port())));
    }
    words.addAll(List.of("-G", "-T", "--", host.name()));
    try {
      Process ssh;
      try {
        ssh = new ProcessBuilder(words).redirectErrorStream(true).start();
      } catch (IOException noSsh) {
        return new Settings(host.name(), parseFiles(host), environment);
      }
      ssh.getOutputStream().close();
      String printed = new String(ssh.getInputStream().readAllBytes(), UTF_8).strip();
      if (ssh.waitFor() != 0) {
        throw new IOException(String.join("; ", printed.lines().limit(3).toList()));
      }
      return new Settings(host.name(), parseLines(printed.lines().toList()), environment);
    } catch (IOException | IllegalArgumentException e) {
      throw LaunchException.usage("the SSH configuration cannot be used: " + e.getMessage());
    }
  }

  private static Map<String, List<String>> parseLines(List<String> lines) {
    Map<String, List<String>> values = new HashMap<>();
    for (String line : lines) {
      String[] parts = line.strip().split("\\s*[\\s=]\\s*", 2);
      if (parts.length == 2) {
        values.computeIfAbsent(lowerCase(parts[0]), _ -> new ArrayList<>()).add(parts[1]);
      }
    }
    return values;
  }

  private Map<String, List<String>> parseFiles(Host host) throws IOException {
    List<HostConfigEntry> entries = new ArrayList<>();
    Path own = Path.of(System.getProperty("user.home"), ".ssh", "config");
    for (Path path : file == null ? List.of(own, Path.of("/etc/ssh/ssh_config")) : List.of(file)) {
      try {
        if (file != null || Files.exists(path)) {
          entries.addAll(HostConfigEntry.readHostConfigEntries(path));
        }
      } catch (IOException | RuntimeException e) {
        throw new IOException(path + ": " + e + "; an installed ssh may be able to read it", e);
      }
    }
    Map<String, List<String>> values = new HashMap<>(DEFAULTS);
    HostConfigEntry entry =
        HostConfigEntry.toHostConfigEntryResolver(entries)
            .resolveEffectiveHost(host.name(), host.port(), null, host.user(), null, null);
    if (entry != null) {
      entry.getProperties().forEach((name, value) -> values.put(lowerCase(name), List.of(value)));
      values.put("hostname", List.of(entry.getHostName()));
      if (!entry.getIdentities().isEmpty()) {
        values.put("identityfile", List.copyOf(entry.getIdentities()));
      }
    }
    values.putAll(parseLines(options));
    // SSHD's parser leaves the quotes on.
    values.replaceAll((_, all) -> all.stream().map(value -> value.replace("\"", "")).toList());
    if (host.user() != null) {
      values.put("user", List.of(host.user()));
    }
    if (host.port() != 0) {
      values.put("port", List.of(Integer.toString(host.port())));
    }
    return values;
  }

  private static String lowerCase(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
