package jmpi.internal.profile;

import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.profile.RankProfile.Calls;
import jmpi.internal.profile.RankProfile.Pauses;
import jmpi.internal.profile.RankProfile.Span;
import jmpi.internal.profile.RankProfile.Traffic;

/** A rank's profile on its way to jmpirun. Both come from one build, so the form is not kept. */
public final class ProfileCodec {
  private ProfileCodec() {}

  public static byte[] write(RankProfile profile) {
    FieldWriter out = new FieldWriter().flag(profile.closed());
    out.wide(profile.start()).wide(profile.end()).wide(profile.insideNanos());
    Pauses pauses = profile.pauses();
    out.text(profile.unfinished())
        .wide(pauses.count())
        .wide(pauses.nanos())
        .wide(pauses.longestNanos());
    writeCalls(profile.calls(), out);
    writeCalls(profile.sites(), out);
    out.number(profile.traffic().size());
    for (Traffic traffic : profile.traffic()) {
      out.number(traffic.peer()).wide(traffic.messages()).wide(traffic.bytes());
    }
    writeSpans(profile.spans(), out);
    return out.wide(profile.shortestSpanNanos()).toBytes();
  }

  public static RankProfile read(FieldReader in) throws ProtocolException {
    return new RankProfile(
        in.flag(),
        in.wide(),
        in.wide(),
        in.wide(),
        in.text(),
        new Pauses(in.wide(), in.wide(), in.wide()),
        readCalls(in),
        readCalls(in),
        readTraffic(in),
        readSpans(in),
        in.wide());
  }

  private static void writeCalls(List<Calls> all, FieldWriter out) {
    out.number(all.size());
    for (Calls calls : all) {
      out.text(calls.name()).text(calls.site()).wide(calls.count()).wide(calls.bytes());
      out.wide(calls.nanos())
          .wide(calls.samples())
          .flag(calls.estimated())
          .bytes(calls.histogram());
    }
  }

  private static List<Calls> readCalls(FieldReader in) throws ProtocolException {
    List<Calls> all = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      all.add(
          new Calls(
              in.text(),
              in.text(),
              in.wide(),
              in.wide(),
              in.wide(),
              in.wide(),
              in.flag(),
              in.bytes()));
    }
    return all;
  }

  private static List<Traffic> readTraffic(FieldReader in) throws ProtocolException {
    List<Traffic> all = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      all.add(new Traffic(in.number(), in.wide(), in.wide()));
    }
    return all;
  }

  /** Spans are many and their words few, so each word is written once. */
  private static void writeSpans(List<Span> spans, FieldWriter out) {
    Map<String, Integer> words = new LinkedHashMap<>();
    for (Span span : spans) {
      words.putIfAbsent(span.name(), words.size());
      words.putIfAbsent(span.thread(), words.size());
    }
    out.texts(words.keySet()).number(spans.size());
    for (Span span : spans) {
      out.number(words.getOrDefault(span.name(), 0)).number(words.getOrDefault(span.thread(), 0));
      out.wide(span.threadId()).wide(span.start()).wide(span.nanos()).wide(span.bytes());
    }
  }

  private static List<Span> readSpans(FieldReader in) throws ProtocolException {
    List<String> words = in.texts();
    List<Span> spans = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      spans.add(
          new Span(word(in, words), word(in, words), in.wide(), in.wide(), in.wide(), in.wide()));
    }
    return spans;
  }

  private static String word(FieldReader in, List<String> words) throws ProtocolException {
    int index = in.number();
    if (index < 0 || index >= words.size()) {
      throw new ProtocolException("a profile with a bad timeline");
    }
    return words.get(index);
  }
}
