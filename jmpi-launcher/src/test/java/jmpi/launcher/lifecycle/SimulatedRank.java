package jmpi.launcher.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import jmpi.internal.control.FromAgent;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.ResizeOffer;
import jmpi.internal.control.SizeRules;
import jmpi.internal.control.ToRank;
import jmpi.internal.control.World;

/** A rank of a {@link SimulatedJob}, which says to jmpirun what the library would. */
final class SimulatedRank {
  enum Stage {
    STARTING,
    IN_INIT,
    EXCHANGING,
    AWAITING_ADMISSION,
    WORKING,
    ASKING,
    CLOSED,
    GONE
  }

  final int id;
  final World world;
  Stage stage = Stage.STARTING;

  private final SimulatedJob job;
  private final SimulatedProgram program;
  private final SimulatedAgent agent;
  private final Set<Class<?>> heard = new HashSet<>();
  private ResizeOffer offer;
  private int lastSerial;
  private int questions;

  SimulatedRank(SimulatedJob job, SimulatedAgent agent, int id, World world) {
    this.job = job;
    this.program = job.program;
    this.agent = agent;
    this.id = id;
    this.world = world;
    program.ranks.put(id, this);
    wake();
  }

  boolean isAlive() {
    return stage != Stage.GONE;
  }

  /** Whether jmpirun has told this rank that it may go, while the job goes on. */
  boolean isReleased() {
    return heard.contains(ToRank.Release.class);
  }

  void wake() {
    job.later(this::advance);
  }

  void send(FromRank message) {
    if (isAlive()) {
      agent.tell(new FromAgent.OfRank(id, message));
    }
  }

  /** Asks jmpirun, if this rank is free to. */
  void ask(IntFunction<FromRank> question) {
    if (stage == Stage.WORKING && !program.isMoving(id)) {
      move(question.apply(questions++), Stage.ASKING);
    }
  }

  void exit(int status, boolean killed) {
    if (isAlive()) {
      send(new FromRank.Exited(status, killed));
      vanish();
      agent.rankExited();
    }
  }

  void vanish() {
    if (isAlive()) {
      stage = Stage.GONE;
      program.moved(id);
    }
  }

  void receive(ToRank message) {
    if (!isAlive()) {
      return;
    }
    heard.add(message.getClass());
    if (message instanceof ToRank.Offered offered) {
      offer = offered.offer();
    }
    if (message instanceof ToRank.Answer answer) {
      assertThat(stage).as("the stage of a rank that gets " + answer).isEqualTo(Stage.ASKING);
      assertThat(answer.question()).isEqualTo(questions - 1);
      stage = Stage.WORKING;
    }
    if (message instanceof ToRank.AcceptAnswer answer) {
      decide(answer.accepted());
    }
    wake();
  }

  /** A new rank that has died shows in the first message to it. */
  private void decide(boolean accepted) {
    if (accepted && program.areAlive(program.resize.members()) && !job.hasSetback()) {
      program.commit();
      return;
    }
    if (accepted) {
      send(new FromRank.Abandon(program.resize.serial(), "no memory"));
    }
    program.endResize();
  }

  private void move(FromRank message, Stage next) {
    send(message);
    stage = next;
    wake();
  }

  private void advance() {
    switch (stage) {
      case STARTING -> {
        if (program.usesMpi) {
          move(new FromRank.Joined(List.of()), Stage.IN_INIT);
        } else {
          exit(0, false);
        }
      }
      case IN_INIT ->
          once(
              ToRank.Welcome.class,
              () -> move(new FromRank.Address(new byte[] {1}), Stage.EXCHANGING));
      case EXCHANGING -> once(ToRank.Addresses.class, this::begin);
      case AWAITING_ADMISSION -> once(ToRank.Admit.class, this::work);
      case WORKING -> work();
      case CLOSED -> {
        once(ToRank.Release.class, () -> send(new FromRank.Released()));
        if (isReleased() || heard.contains(ToRank.AllClosed.class)) {
          job.later(() -> exit(0, false));
        }
      }
      case ASKING, GONE -> {}
    }
  }

  private void once(Class<? extends ToRank> awaited, Runnable action) {
    if (heard.contains(awaited)) {
      action.run();
    }
  }

  private void begin() {
    stage = Stage.WORKING;
    if (program.malleable && !world.isSpawned()) {
      send(new FromRank.SafePointsBegan(SizeRules.of(0, 0, 0, 0), true));
    }
    if (world.isForGrow()) {
      move(new FromRank.Ready(), Stage.AWAITING_ADMISSION);
    }
    wake();
  }

  private void work() {
    boolean leads = id == program.leader;
    if (program.isMoving(id)) {
      boolean stays = program.resize.members().contains(id);
      move(
          stays ? new FromRank.Resized(program.resize.serial()) : new FromRank.Closed(),
          stays ? Stage.WORKING : Stage.CLOSED);
      program.moved(id);
    } else if (world.isSpawned() || program.mayClose()) {
      move(new FromRank.Closed(), Stage.CLOSED);
    } else if (leads && program.mayResize() && heard.remove(ToRank.Save.class)) {
      send(new FromRank.Saved());
    } else if (leads && program.mayResize() && offer != null && offer.serial() > lastSerial) {
      program.resize = offer;
      lastSerial = offer.serial();
      ask(question -> new FromRank.Accept(question, lastSerial));
    }
  }
}
