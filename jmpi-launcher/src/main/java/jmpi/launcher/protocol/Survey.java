package jmpi.launcher.protocol;

import java.net.ProtocolException;
import java.util.List;
import jmpi.internal.bootstrap.FieldReader;
import jmpi.internal.bootstrap.FieldWriter;

/**
 * What an agent has found out.
 *
 * @param unreached the hosts at none of whose addresses it got an answer
 * @param facts its Java version, cores, NUMA nodes and shared memory, if it was asked for them
 */
public record Survey(List<Integer> unreached, List<String> facts) {
  public static Survey read(FieldReader in) throws ProtocolException {
    return new Survey(in.numbers(), in.texts());
  }

  public FieldWriter write() {
    return new FieldWriter().numbers(unreached).texts(facts);
  }
}
