package jmpi.internal.bench.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import jmpi.internal.bench.model.Sample.Link;
import jmpi.internal.bench.model.Sample.Pattern;
import jmpi.internal.schedule.HostLayout;
import jmpi.internal.schedule.simulation.CostModel;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/** The fitted curves of a machine, and the simulator's costs that follow from them. */
final class Machine {
  /** Up to about here a sender does not wait for its receiver. */
  private static final long EAGER_BYTES = 16 << 10;

  private final Map<Key, Curve> curves = new LinkedHashMap<>();
  private final Map<Key, Correction> corrections = new LinkedHashMap<>();
  private final SampleFile file;

  record Key(Link link, Pattern pattern) {
    @Override
    public String toString() {
      return pattern.label() + (link == Link.HOST ? " within a host" : " over the network");
    }
  }

  Machine(SampleFile file) {
    this.file = file;
    byKey(file.samples()).forEach(this::fit);
  }

  /** This machine as some newer samples find it: they correct their patterns' predictions. */
  Machine asOf(List<Sample> newer) {
    Machine now = new Machine(file);
    byKey(newer).forEach(now::correct);
    return now;
  }

  /** The samples of an operation at the nearest sizes below and above, on each link. */
  List<Sample> samplesAround(Operation operation, long bytes) {
    List<Sample> all =
        file.samples().stream().filter(s -> s.pattern().name().equals(operation.name())).toList();
    long below =
        all.stream().mapToLong(Sample::bytes).filter(size -> size <= bytes).max().orElse(-1);
    long above =
        all.stream().mapToLong(Sample::bytes).filter(size -> size >= bytes).min().orElse(-1);
    return all.stream().filter(s -> s.bytes() == below || s.bytes() == above).toList();
  }

  private static Map<Key, List<Sample>> byKey(List<Sample> samples) {
    return samples.stream()
        .collect(
            Collectors.groupingBy(
                s -> new Key(s.link(), s.pattern()), LinkedHashMap::new, Collectors.toList()));
  }

  private void correct(Key key, List<Sample> samples) {
    corrections.put(key, new Correction(Operation.valueOf(key.pattern.name()), this, samples));
  }

  private void fit(Key key, List<Sample> samples) {
    if (key.pattern.isCollective()) {
      correct(key, samples);
    } else {
      curves.put(key, Curve.fit(samples));
    }
  }

  SampleFile file() {
    return file;
  }

  Map<Key, Correction> corrections() {
    return corrections;
  }

  /** An operation's time as simulated, and corrected if it was measured on such a link. */
  double seconds(Operation operation, HostLayout layout, long bytes) {
    if (layout.size() == 1) {
      return 0;
    }
    Link link = layout.hosts() > 1 ? Link.NETWORK : Link.HOST;
    Correction correction = corrections.get(new Key(link, Pattern.valueOf(operation.name())));
    int ranks = link == Link.HOST ? layout.size() : layout.hosts();
    return operation.simulated(this, layout, bytes)
        * (correction == null ? 1 : correction.factor(ranks, bytes));
  }

  /** The cost of a unit of work, as measured with the nearest count of ranks on a host. */
  Optional<Double> workSeconds(String program, String kind, int ranksPerHost) {
    return file.work().stream()
        .filter(cost -> cost.isOf(program) && cost.kind().equals(kind))
        .min(
            Comparator.comparingDouble(
                cost -> Math.abs(Math.log((double) cost.ranksPerHost() / ranksPerHost))))
        .map(WorkCost::seconds);
  }

  Map<Key, Curve> curves() {
    return curves;
  }

  int cores() {
    return file.cores();
  }

  boolean hasNetwork() {
    return curves.containsKey(new Key(Link.NETWORK, Pattern.PINGPONG));
  }

  /** Where the samples leave the model to assume. */
  List<String> assumptions() {
    List<String> assumptions = new ArrayList<>();
    curves.forEach(
        (key, curve) -> {
          List<Integer> counts =
              curve.pieces().getFirst().samples().stream().map(Sample::ranks).distinct().toList();
          if (key.pattern == Pattern.FANOUT && counts.size() == 1) {
            assumptions.add(
                Text.format(
                    "%s only %d ranks were measured. So a message is taken to cost the same among"
                        + " more ranks, and a rank to serve the others strictly one by one.",
                    key.link == Link.HOST ? "Within a host," : "Over the network,",
                    counts.getFirst()));
          }
        });
    return assumptions;
  }

  private Curve curve(Link link, Pattern pattern) {
    Curve curve = curves.get(new Key(link, pattern));
    if (curve == null) {
      throw CommandException.badInput(
          "the model has no samples of %s%s",
          new Key(link, pattern),
          link == Link.NETWORK ? "; fit it with a --hostfile of two hosts or more" : "");
    }
    return curve;
  }

  /**
   * Costs in microseconds for ranks so laid out.
   *
   * @param twoWay whether ranks send and receive at once, as in an exchange
   */
  CostModel costs(HostLayout layout, boolean twoWay) {
    return new Costs(layout, twoWay);
  }

  private final class Costs implements CostModel {
    private final HostLayout layout;
    private final boolean twoWay;
    private final int ranksOnHost;

    Costs(HostLayout layout, boolean twoWay) {
      this.layout = layout;
      this.twoWay = twoWay;
      this.ranksOnHost = layout.ranksOn(0).length;
    }

    @Override
    public double message(int from, int to, long bytes) {
      Link link = link(from, to);
      int ranks = Math.max(2, link == Link.HOST ? ranksOnHost : layout.hosts());
      return curve(link, twoWay ? Pattern.EXCHANGE : Pattern.PINGPONG).microseconds(ranks, bytes);
    }

    @Override
    public double senderBusy(int from, int to, long bytes) {
      return busy(Pattern.FANOUT, from, to, bytes);
    }

    @Override
    public double receiverBusy(int from, int to, long bytes) {
      return busy(Pattern.FANIN, from, to, bytes);
    }

    /** What one more rank adds to a fan. An exchange's time already holds both of its ends. */
    private double busy(Pattern fan, int from, int to, long bytes) {
      return Math.min(
          curve(link(from, to), fan).slope(bytes), message(from, to, bytes) / (twoWay ? 2 : 1));
    }

    @Override
    public boolean isEager(long bytes) {
      return bytes <= EAGER_BYTES;
    }

    @Override
    public double reduce(long bytes) {
      return curve(Link.HOST, Pattern.COMBINE).microseconds(2, bytes);
    }

    @Override
    public double copy(long bytes) {
      return curve(Link.HOST, Pattern.COPY).microseconds(2, bytes);
    }

    private Link link(int from, int to) {
      return layout.hostOf(from) == layout.hostOf(to) ? Link.HOST : Link.NETWORK;
    }
  }
}
