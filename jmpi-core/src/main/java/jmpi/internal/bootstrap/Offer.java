package jmpi.internal.bootstrap;

import java.net.ProtocolException;
import java.util.List;

/**
 * A change of a malleable job's ranks. Those that stay keep their order, and come first.
 *
 * @param serial greater than that of any earlier offer
 * @param previous the peer id of each rank before
 * @param members the peer id of each rank after
 */
public record Offer(int serial, List<Integer> previous, List<Integer> members) {
  static Offer read(FieldReader in) throws ProtocolException {
    return new Offer(in.number(), in.numbers(), in.numbers());
  }

  public FieldWriter write(FieldWriter out) {
    return out.number(serial).numbers(previous).numbers(members);
  }
}
