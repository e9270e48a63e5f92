package jmpi.launcher.ssh;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the SSH configuration says about one host.
 *
 * @param alias the host as it was named
 * @param values the values of each option, by its name in lower case
 * @param environment the variables that paths may mention
 */
record Settings(String alias, Map<String, List<String>> values, Map<String, String> environment) {
  private static final Pattern TOKEN = Pattern.compile("^~(?=/|$)|%[%dhnpru]|\\$\\{(\\w+)}");

  /** Options for what only OpenSSH's own client can do. */
  private static final List<String> BEYOND_SSHD =
      List.of("proxycommand", "pkcs11provider", "knownhostscommand", "revokedhostkeys");

  /** Also true of a token that ssh -G has left in a value, and that only ssh can expand. */
  boolean needsOpenSsh() {
    return isOn("hostbasedauthentication")
        || BEYOND_SSHD.stream().anyMatch(option -> get(option).isPresent())
        || get("proxyjump").filter(chain -> chain.contains("%")).isPresent()
        || Stream.of("identityfile", "certificatefile")
            .flatMap(option -> all(option).stream())
            .anyMatch(file -> TOKEN.matcher(file).replaceAll("").contains("%"));
  }

  /** The option's value, unless it is absent or "none". */
  Optional<String> get(String option) {
    return all(option).stream().findFirst().filter(value -> !value.equalsIgnoreCase("none"));
  }

  boolean isOn(String option) {
    return get(option).filter(value -> value.matches("(?i)yes|true")).isPresent();
  }

  boolean isOff(String option) {
    return get(option).filter(value -> value.matches("(?i)no|false|off")).isPresent();
  }

  String hostName() {
    return get("hostname").orElse(alias);
  }

  String user() {
    return get("user").orElse(System.getProperty("user.name"));
  }

  int port() {
    return get("port").map(Integer::valueOf).orElse(22);
  }

  /** The files of an option that is given once for each. */
  List<Path> files(String option) {
    return all(option).stream().filter(v -> !v.equalsIgnoreCase("none")).map(this::path).toList();
  }

  /** The files of an option that lists them on one line, where ssh -G leaves spaces unquoted. */
  List<Path> fileList(String option) {
    return get(option).stream()
        .flatMap(list -> Stream.of(list.split("[ ,](?=[/~%]|[A-Z]:)", -1)))
        .map(this::path)
        .toList();
  }

  Path path(String text) {
    return Path.of(
        TOKEN.matcher(text).replaceAll(t -> Matcher.quoteReplacement(expand(t.group()))));
  }

  private String expand(String token) {
    return switch (token) {
      case "~", "%d" -> System.getProperty("user.home");
      case "%%" -> "%";
      case "%h" -> hostName();
      case "%n" -> alias;
      case "%p" -> Integer.toString(port());
      case "%r" -> user();
      case "%u" -> System.getProperty("user.name");
      default -> environment.getOrDefault(token.substring(2, token.length() - 1), "");
    };
  }

  List<String> all(String option) {
    return values.getOrDefault(option, List.of());
  }
}
