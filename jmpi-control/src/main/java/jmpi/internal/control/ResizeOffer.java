package jmpi.internal.control;

import java.net.ProtocolException;
import java.util.List;

/**
 * A change of a malleable job's ranks. Those that stay keep their order, and come first.
 *
 * @param serial greater than that of any earlier offer
 * @param previous the peer id of each rank before
 * @param members the peer id of each rank after
 */
public record ResizeOffer(int serial, List<Integer> previous, List<Integer> members) {
  public static ResizeOffer read(FieldReader in) throws ProtocolException {
    return new ResizeOffer(in.number(), in.numbers(), in.numbers());
  }

  public FieldWriter write(FieldWriter out) {
    return out.number(serial).numbers(previous).numbers(members);
  }
}
