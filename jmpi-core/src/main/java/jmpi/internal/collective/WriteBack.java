package jmpi.internal.collective;

import java.util.List;
import jmpi.internal.datatype.View;
import jmpi.internal.schedule.Span;

/** Results that wait in a copy, since only the calling thread may touch the output. */
record WriteBack(View copy, View out, List<Span> spans) {
  void run() {
    for (Span span : spans) {
      copy.copyTo(span.offset(), out, span.offset(), span.bytes());
    }
  }
}
