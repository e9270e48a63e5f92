package jmpi.launcher.job;

import java.net.ProtocolException;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;

/** A frame whose rank waits for an answer under the question's number. */
record Question(Agents agents, int rank, int number, FieldReader body) {
  static Question of(Frame frame, Agents agents) throws ProtocolException {
    FieldReader in = frame.fields();
    return new Question(agents, frame.rank(), in.number(), new FieldReader(in.bytes()));
  }

  void answer(FieldWriter fields) {
    byte[] answer = new FieldWriter().number(number).bytes(fields.toBytes()).toBytes();
    agents.tell(new Frame(FrameKind.ANSWER, rank, answer));
  }
}
