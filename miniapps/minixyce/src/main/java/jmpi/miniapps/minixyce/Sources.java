package jmpi.miniapps.minixyce;

import java.util.ArrayList;
import java.util.List;

/** The right-hand side b(t) in this rank's rows. */
final class Sources {
  private record Term(int row, double sign, Waveform waveform) {}

  private final List<Term> terms = new ArrayList<>();

  void add(int row, double sign, Waveform waveform) {
    terms.add(new Term(row, sign, waveform));
  }

  void addTo(double[] vector, double time) {
    for (int n = 0; n < terms.size(); n++) {
      Term term = terms.get(n);
      vector[term.row()] += term.sign() * term.waveform().at(time);
    }
  }
}
