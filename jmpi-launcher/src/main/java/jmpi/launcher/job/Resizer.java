package jmpi.launcher.job;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.control.Program;
import jmpi.internal.control.ResizeOffer;
import jmpi.internal.control.SizeRules;
import jmpi.internal.control.World;
import jmpi.launcher.hosts.HostPool;
import jmpi.launcher.spi.Host;
import org.jspecify.annotations.Nullable;

/**
 * Takes a malleable job from one size to the next. New ranks start while the old ones compute; only
 * when they are ready is the job offered the change, which it takes at a safe point.
 */
final class Resizer {
  static final String NOT_MALLEABLE =
      "it is not malleable: its program has registered no state, or not yet";

  private static final String REPLACED = "a later request replaced this one";

  private final Agents agents;
  private final Ranks ranks;
  private final Growth growth;
  private final Departures departures;
  private final HostPool hosts;
  private final Consumer<Failure> failJob;
  private final Queue<ResizeRequest> waiting = new ArrayDeque<>();
  private @Nullable SizeRules sizes;
  private String whyFixed = NOT_MALLEABLE;
  private @Nullable Resize current;
  private int serial;

  Resizer(
      Agents agents,
      Ranks ranks,
      Growth growth,
      Departures departures,
      HostPool hosts,
      Consumer<Failure> failJob) {
    this.agents = agents;
    this.ranks = ranks;
    this.growth = growth;
    this.departures = departures;
    this.hosts = hosts;
    this.failJob = failJob;
  }

  /** The rules, while the job is malleable. */
  Optional<SizeRules> sizes() {
    return Optional.ofNullable(sizes);
  }

  void allow(SizeRules allowed) {
    sizes = allowed;
  }

  /** Refuses all requests from now on. A resize that has been accepted goes on. */
  void forbid(String reason) {
    sizes = null;
    whyFixed = reason;
    if (current != null && !current.accepted) {
      current.cancel(reason);
    }
  }

  /** Whether this is one of the job's ranks, and not about to leave it. */
  boolean speaksForJob(int rank) {
    boolean leaving = current != null && current.accepted && !current.members.contains(rank);
    return ranks.members().contains(rank) && !leaving;
  }

  /** The size that the job is on its way to. */
  OptionalInt goal() {
    return current == null || current.members.isEmpty()
        ? OptionalInt.empty()
        : OptionalInt.of(current.members.size());
  }

  void submit(ResizeRequest request) {
    for (ResizeRequest older : List.copyOf(waiting)) {
      if (!older.holdsUpTheJob()) {
        waiting.remove(older);
        older.refused(REPLACED);
      }
    }
    waiting.add(request);
    if (current != null && !current.accepted && !current.request.holdsUpTheJob()) {
      current.cancel(REPLACED);
    }
    next();
  }

  private void next() {
    while (current == null && !waiting.isEmpty()) {
      if (sizes == null) {
        waiting.remove().refused(whyFixed);
      } else {
        current = new Resize(waiting.remove(), sizes);
        growth.start(current);
      }
    }
  }

  void ready(int newcomer) {
    if (current != null && current.awaited.remove(newcomer)) {
      current.offerIfReady();
    }
  }

  boolean accept(int offered) {
    boolean stands = current != null && current.isOffered() && current.number == offered;
    if (current != null && stands) {
      current.accept();
    }
    return stands;
  }

  void abandon(int offered, String reason) {
    if (current != null && current.number == offered) {
      current.cancel(Objects.requireNonNullElse(current.loss, reason));
    }
  }

  void resized(int rank, int offered) {
    if (current != null && current.number == offered) {
      current.resized(rank);
    }
  }

  private final class Resize implements Growth.Sponsor {
    final ResizeRequest request;
    final int number = ++serial;
    final List<Integer> members = new ArrayList<>();

    /**
     * The newcomers that are not ready, and after the accept, the members that have not resized.
     */
    final Set<Integer> awaited = new HashSet<>();

    boolean accepted;

    /** The failure of a newcomer after the accept, which the program may yet get over. */
    @Nullable String loss;

    private final SizeRules rules;
    private final List<Integer> previous = ranks.members();
    private final List<Host> seats =
        previous.stream().map(rank -> agents.host(ranks.hostOf(rank))).toList();
    private final Program program = agents.plan().programOf(previous.getLast());
    private volatile List<Integer> kept = List.of();
    private World newcomers = World.initial(0);

    Resize(ResizeRequest request, SizeRules rules) {
      this.request = request;
      this.rules = rules;
    }

    @Override
    public int parent() {
      return World.NO_PARENT;
    }

    @Override
    public Growth.Seating seat(Map<Host, Integer> busy) {
      Reseating plan = request.plan(seats, rules, hosts, busy);
      kept = plan.kept();
      return new Growth.Seating(plan.added(), Collections.nCopies(plan.added().size(), program));
    }

    @Override
    public void started(World world) {
      newcomers = world;
      kept.forEach(rank -> members.add(previous.get(rank)));
      members.addAll(world.peers());
      awaited.addAll(world.peers());
      if (members.equals(previous)) {
        finish();
      } else {
        offerIfReady();
      }
    }

    boolean isOffered() {
      return !members.isEmpty() && awaited.isEmpty() && !accepted;
    }

    void offerIfReady() {
      if (isOffered()) {
        agents.broadcast(Frame.of(FrameKind.OFFER, offer().write(new FieldWriter())));
        request.offered(offer());
      }
    }

    private ResizeOffer offer() {
      return new ResizeOffer(number, previous, members);
    }

    void accept() {
      accepted = true;
      awaited.addAll(members);
      agents.broadcast(Frame.of(FrameKind.OFFER));
      byte[] body = offer().write(new FieldWriter()).toBytes();
      newcomers.peers().forEach(rank -> agents.tell(new Frame(FrameKind.ADMIT, rank, body)));
    }

    void resized(int rank) {
      if (loss != null) {
        failJob.accept(Failure.ofLoss(loss));
        return;
      }
      growth.takeIn(newcomers);
      ranks.renumber(List.copyOf(members));
      if (awaited.remove(rank) && awaited.isEmpty()) {
        Set<Integer> staying = Set.copyOf(members);
        previous.stream().filter(old -> !staying.contains(old)).forEach(departures::spare);
        finish();
      }
    }

    private void finish() {
      current = null;
      request.fulfilled(previous, members);
      next();
    }

    void cancel(String reason) {
      growth.cancel(this, reason);
      giveUp(reason);
    }

    @Override
    public void failed(String reason) {
      if (accepted) {
        loss = reason;
      } else {
        giveUp(reason);
      }
    }

    private void giveUp(String reason) {
      current = null;
      agents.broadcast(Frame.of(FrameKind.OFFER));
      request.refused(reason);
      next();
    }
  }
}
