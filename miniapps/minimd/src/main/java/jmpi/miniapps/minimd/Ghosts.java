package jmpi.miniapps.minimd;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import jmpi.Communicator;
import jmpi.PersistentRequest;
import jmpi.Request;

/**
 * The copies of the atoms within reach of this rank's brick. They come in stages, along x, y and z
 * in turn, and each stage passes on what earlier ones brought: so six neighbours supply the edges
 * and corners too. A brick thinner than the reach needs more than one stage an axis.
 */
final class Ghosts {
  /** Values on their way between atoms and their ghosts. Good until the ghosts are rebuilt. */
  interface Transfer {
    /** Does nothing. */
    Transfer NONE = _ -> {};

    /** Collective. Calls {@code meanwhile} in each stage, while its messages travel. */
    void run(Runnable meanwhile);
  }

  /** Swaps that do not depend on each other; {@code hop} counts the stages of their axis. */
  private record Stage(int hop, List<Swap> swaps) {}

  private final Atoms atoms;
  private final Timers timers;
  private final boolean newton;
  private final List<Stage> stages = new ArrayList<>();
  private final BitSet pairedElsewhere = new BitSet();

  Ghosts(Communicator world, Domain domain, Atoms atoms, Settings settings, Timers timers) {
    this.atoms = atoms;
    this.timers = timers;
    newton = settings.pairing() == Pairing.HALF_NEWTON;
    double reach = settings.deck().reach();
    for (int axis = 0; axis < Domain.AXES; axis++) {
      // Ghosts from below are then wanted only by later stages, and z has none after it.
      boolean fromAboveOnly = newton && axis == Domain.AXES - 1;
      for (int hop = 0; hop * domain.width(axis) <= reach; hop++) {
        Swap down = new Swap(world, domain, axis, -1, reach);
        Swap up = new Swap(world, domain, axis, +1, reach);
        stages.add(new Stage(hop, fromAboveOnly ? List.of(down) : List.of(down, up)));
      }
    }
  }

  /** Collective: chooses the ghosts afresh. There must be none. */
  void rebuild() {
    pairedElsewhere.clear();
    for (int s = 0; s < stages.size(); s++) {
      Stage stage = stages.get(s);
      int known = atoms.all();
      for (int i = 0; i < stage.swaps().size(); i++) {
        Swap swap = stage.swaps().get(i);
        if (stage.hop() == 0) {
          swap.rebuild(atoms, 0, known);
        } else {
          Swap previous = stages.get(s - 1).swaps().get(i);
          swap.rebuild(atoms, previous.firstGhost(), previous.endOfGhosts());
        }
        if (newton && !swap.bringsGhostsFromAbove()) {
          pairedElsewhere.set(swap.firstGhost(), swap.endOfGhosts());
        }
      }
    }
  }

  /**
   * Whether this rank computes its atoms' pairs with a ghost. Of two ranks that see a pair, just
   * one has its ghost from above.
   */
  boolean isPartner(int ghost) {
    return !pairedElsewhere.get(ghost);
  }

  /** Copies positions, or one value an atom, to the ghosts. */
  Transfer outward(double[] values, int width) {
    PersistentRequest[][] requests = prepare(swap -> swap.prepareOutward(values, width));
    return meanwhile -> {
      for (int s = 0; s < requests.length; s++) {
        timers.enter(Timers.Phase.COMMUNICATION);
        List<Swap> swaps = stages.get(s).swaps();
        for (int i = 0; i < swaps.size(); i++) {
          swaps.get(i).pack(values, width);
        }
        exchange(requests[s], meanwhile);
      }
      timers.enter(Timers.Phase.FORCE);
    };
  }

  /** Adds the ghosts' sums to their atoms', if the owners do not compute those pairs themselves. */
  Transfer inward(double[] values, int width) {
    if (!newton) {
      return Transfer.NONE;
    }
    PersistentRequest[][] requests = prepare(swap -> swap.prepareInward(values, width));
    return meanwhile -> {
      timers.enter(Timers.Phase.COMMUNICATION);
      for (int s = requests.length - 1; s >= 0; s--) {
        exchange(requests[s], meanwhile);
        List<Swap> swaps = stages.get(s).swaps();
        for (int i = 0; i < swaps.size(); i++) {
          swaps.get(i).addReturned(values, width);
        }
      }
      timers.enter(Timers.Phase.FORCE);
    };
  }

  private PersistentRequest[][] prepare(Function<Swap, PersistentRequest[]> prepareOne) {
    PersistentRequest[][] requests = new PersistentRequest[stages.size()][];
    for (int s = 0; s < requests.length; s++) {
      List<PersistentRequest> ofStage = new ArrayList<>();
      for (Swap swap : stages.get(s).swaps()) {
        Collections.addAll(ofStage, prepareOne.apply(swap));
      }
      requests[s] = ofStage.toArray(new PersistentRequest[0]);
    }
    return requests;
  }

  private void exchange(PersistentRequest[] requests, Runnable meanwhile) {
    if (requests.length == 0) {
      return;
    }
    PersistentRequest.startAll(requests);
    timers.enter(Timers.Phase.FORCE);
    meanwhile.run();
    timers.enter(Timers.Phase.COMMUNICATION);
    Request.awaitAll(requests);
  }
}
