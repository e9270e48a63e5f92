package jmpi.internal.control;

import java.net.ProtocolException;
import java.util.List;
import java.util.Optional;

/**
 * A change of a malleable job's ranks. Those that stay keep their order, and come first.
 *
 * @param serial greater than that of any earlier offer
 * @param previous the peer id of each rank before
 * @param members the peer id of each rank after
 */
public record ResizeOffer(int serial, List<Integer> previous, List<Integer> members) {
  /** As in "resized from 2 to 4 ranks", or empty if it changes nothing. */
  public Optional<String> summary() {
    if (previous.equals(members)) {
      return Optional.empty();
    }
    return Optional.of(
        previous.size() == members.size()
            ? "moved ranks"
            : "resized from %d to %d ranks".formatted(previous.size(), members.size()));
  }

  static ResizeOffer read(FieldReader in) throws ProtocolException {
    return new ResizeOffer(in.number(), in.numbers(), in.numbers());
  }

  void write(FieldWriter out) {
    out.number(serial).numbers(previous).numbers(members);
  }
}
