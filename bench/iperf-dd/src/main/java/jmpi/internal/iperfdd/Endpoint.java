package jmpi.internal.iperfdd;

import java.util.List;

/**
 * How to reach a host's {@link LinkServer}.
 *
 * @param token what a client must show, which also proves that it reached the right host
 * @param addresses names or numbers to try, the likeliest first
 */
record Endpoint(String token, int port, List<String> addresses) {
  String encode() {
    return token + " " + port + " " + String.join(" ", addresses);
  }

  static Endpoint decode(String text) {
    List<String> words = List.of(text.split(" ", -1));
    return new Endpoint(
        words.get(0), Integer.parseInt(words.get(1)), words.subList(2, words.size()));
  }
}
