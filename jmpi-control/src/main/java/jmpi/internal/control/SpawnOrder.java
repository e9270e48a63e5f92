package jmpi.internal.control;

import java.net.ProtocolException;
import java.util.List;
import java.util.Map;

/**
 * Ranks to start with one command.
 *
 * @param words a program and its arguments, as jmpirun would take them
 * @param hints {@code wdir} and {@code host}, where the user gave them
 */
public record SpawnOrder(List<String> words, int count, Map<String, String> hints) {
  static SpawnOrder read(FieldReader in) throws ProtocolException {
    return new SpawnOrder(in.texts(), in.number(), in.pairs());
  }

  void write(FieldWriter out) {
    out.texts(words).number(count).pairs(hints);
  }
}
