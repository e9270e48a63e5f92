package jmpi.launcher.job;

import java.net.ProtocolException;
import java.util.HashMap;
import java.util.Map;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.control.FieldWriter;

/** The names that a job's ranks have published. Each answer is what the name stood for before. */
final class PublishedNames {
  private final Map<String, String> values = new HashMap<>();

  void answer(FrameKind kind, Question question) throws ProtocolException {
    String name = question.body().text();
    String before =
        switch (kind) {
          case PUBLISH -> values.putIfAbsent(name, question.body().text());
          case UNPUBLISH -> values.remove(name);
          default -> values.get(name);
        };
    question.answer(
        before == null ? new FieldWriter().flag(false) : new FieldWriter().flag(true).text(before));
  }
}
