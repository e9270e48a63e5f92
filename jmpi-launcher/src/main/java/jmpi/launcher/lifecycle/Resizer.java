package jmpi.launcher.lifecycle;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.Set;
import jmpi.internal.control.ResizeOffer;
import jmpi.internal.control.SizeRules;
import jmpi.internal.control.ToRank;
import jmpi.internal.control.World;
import jmpi.launcher.spi.Host;
import org.jspecify.annotations.Nullable;

/**
 * Takes a malleable job from one size to the next. New ranks start while the old ones compute; only
 * when they are ready is the job offered the change, which it takes at a safe point.
 */
final class Resizer {
  private static final String REPLACED = "a later request replaced this one";

  /** How far a resize has come. Before {@link #ACCEPTED} it can be withdrawn. */
  private enum Stage {
    PLACING,
    /** The new ranks are starting. */
    STARTING,
    OFFERED,
    /** The ranks are moving their data. */
    ACCEPTED,
    /** Some rank has the new size, so there is no way back. */
    COMMITTED
  }

  private final Hosts hosts;
  private final Ranks ranks;
  private final Progress progress;
  private final Growth growth;
  private final Departures departures;
  private final Queue<ResizeRequest> waiting = new ArrayDeque<>();
  private @Nullable SizeRules sizes;
  private String whyFixed = "it is not malleable: its program has registered no state, or not yet";
  private @Nullable Resize current;
  private int serial;

  Resizer(Hosts hosts, Ranks ranks, Progress progress, Growth growth, Departures departures) {
    this.hosts = hosts;
    this.ranks = ranks;
    this.progress = progress;
    this.growth = growth;
    this.departures = departures;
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
    if (current != null && !current.isAccepted()) {
      current.cancel(reason);
    }
  }

  /** Whether this is one of the job's ranks, and not about to leave it. */
  boolean speaksForJob(Rank rank) {
    boolean leaving = current != null && current.isAccepted() && !current.members.contains(rank);
    return rank.number != World.NO_RANK && !leaving;
  }

  /** The size that the job is on its way to. */
  OptionalInt goal() {
    return current == null || current.stage == Stage.PLACING
        ? OptionalInt.empty()
        : OptionalInt.of(current.members.size());
  }

  void submit(ResizeRequest request) {
    List<ResizeRequest> replaced =
        waiting.stream().filter(older -> !older.holdsUpTheJob()).toList();
    waiting.removeAll(replaced);
    waiting.add(request);
    replaced.forEach(older -> older.refused(REPLACED));
    if (current != null && !current.isAccepted() && !current.request.holdsUpTheJob()) {
      current.cancel(REPLACED);
    }
    next();
  }

  private void next() {
    while (current == null && !waiting.isEmpty()) {
      ResizeRequest request = waiting.remove();
      Optional<String> objection =
          sizes == null ? Optional.of(whyFixed) : request.objection(ranks.members().size(), sizes);
      if (objection.isPresent()) {
        request.refused(objection.get());
      } else {
        current = new Resize(request, sizes().orElseThrow());
        growth.start(current);
      }
    }
  }

  void ready(Rank newcomer) {
    if (current != null && current.stage == Stage.STARTING && current.awaited.remove(newcomer)) {
      current.offerIfReady();
    }
  }

  /** Says whether the offer still stood. */
  boolean accept(int offer) {
    if (current == null || current.number != offer || current.stage != Stage.OFFERED) {
      return false;
    }
    current.accept();
    return true;
  }

  void abandon(int offer, String reason) {
    if (current != null && current.number == offer && current.stage == Stage.ACCEPTED) {
      current.cancel(Objects.requireNonNullElse(current.loss, reason));
    }
  }

  void resized(Rank rank, int offer) {
    if (current != null && current.number == offer && current.isAccepted()) {
      current.resized(rank);
    }
  }

  private final class Resize implements Growth.Requester {
    final ResizeRequest request;
    final int number = ++serial;
    final Set<Rank> members = new LinkedHashSet<>();

    /**
     * The new ranks that are not ready, and after the accept, the members that have not resized.
     */
    final Set<Rank> awaited = new HashSet<>();

    Stage stage = Stage.PLACING;

    /** The failure of a new rank after the accept, which the program may yet get over. */
    @Nullable String loss;

    private final SizeRules rules;
    private final List<Rank> previous = ranks.members();
    private RankGroup newcomers = new RankGroup(World.initial(0));

    Resize(ResizeRequest request, SizeRules rules) {
      this.request = request;
      this.rules = rules;
    }

    boolean isAccepted() {
      return stage == Stage.ACCEPTED || stage == Stage.COMMITTED;
    }

    @Override
    public int parent() {
      return World.NO_RANK;
    }

    @Override
    public PlacementOrder order() {
      List<Host> present = previous.stream().map(rank -> hosts.get(rank.host)).toList();
      return request.order(present, rules, hosts.plan().programOf(previous.getLast().id));
    }

    @Override
    public void started(RankGroup group, NewRanks placed) {
      stage = Stage.STARTING;
      newcomers = group;
      request.placed(placed);
      placed.kept().forEach(rank -> members.add(previous.get(rank)));
      members.addAll(group.ranks);
      awaited.addAll(group.ranks);
      if (List.copyOf(members).equals(previous)) {
        finish();
      } else {
        offerIfReady();
      }
    }

    void offerIfReady() {
      if (awaited.isEmpty()) {
        stage = Stage.OFFERED;
        hosts.tellAll(new ToRank.Offered(offer()));
        request.offered(offer());
      }
    }

    private ResizeOffer offer() {
      return new ResizeOffer(number, ids(previous), ids(members));
    }

    private static List<Integer> ids(Collection<Rank> some) {
      return some.stream().map(rank -> rank.id).toList();
    }

    void accept() {
      stage = Stage.ACCEPTED;
      awaited.addAll(members);
      hosts.tellAll(new ToRank.Offered(null));
      if (!newcomers.ranks.isEmpty()) {
        hosts.tell(newcomers.world, new ToRank.Admit(offer()));
      }
    }

    void resized(Rank rank) {
      if (loss != null) {
        progress.fail(Failure.ofLoss(loss));
        return;
      }
      if (stage == Stage.ACCEPTED) {
        stage = Stage.COMMITTED;
        growth.accept(newcomers);
        ranks.renumber(List.copyOf(members));
      }
      if (awaited.remove(rank) && awaited.isEmpty()) {
        previous.stream().filter(old -> !members.contains(old)).forEach(departures::spare);
        finish();
      }
    }

    private void finish() {
      current = null;
      request.fulfilled(offer());
      next();
    }

    void cancel(String reason) {
      growth.cancel(this, reason);
      giveUp(reason);
    }

    @Override
    public void failed(String reason) {
      if (isAccepted()) {
        loss = reason;
      } else {
        giveUp(reason);
      }
    }

    private void giveUp(String reason) {
      current = null;
      if (stage == Stage.OFFERED) {
        hosts.tellAll(new ToRank.Offered(null));
      }
      request.refused(reason);
      next();
    }
  }
}
