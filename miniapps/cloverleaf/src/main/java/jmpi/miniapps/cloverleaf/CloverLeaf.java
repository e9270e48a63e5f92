package jmpi.miniapps.cloverleaf;

import java.nio.file.Files;
import java.util.Optional;
import jmpi.Malleable;
import jmpi.NoStaticState;
import jmpi.internal.text.Arguments;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.Miniapp;
import jmpi.miniapps.common.ResizePlan;
import jmpi.miniapps.common.Results;
import jmpi.miniapps.common.Run;

/** The {@code cloverleaf} command. {@link Hydro} holds the cycle. */
@NoStaticState
public final class CloverLeaf {
  private static final String USAGE =
      """
      usage: cloverleaf [options]
      Solves the compressible Euler equations in two dimensions.
      Without a deck it runs test problem 1, or resizes test problem 2 if --nx or --ny is given.
        --deck FILE               the input deck (default: clover.in, if it is there)
        --test-problem N          run and check a built-in problem, 1 to 5, instead of a deck
        --nx N, --ny N            the cells in x and in y, in place of the deck's
        --steps N                 take exactly N steps, whatever the deck's end
        --profiler                print the time of each pass, as the deck's profiler_on does
        --resize-at S:RANKS,...   ask for so many ranks after step S
      """;

  static final Miniapp APP = new Miniapp("cloverleaf", USAGE, CloverLeaf::run);

  private static final String DEFAULT_DECK = "clover.in";
  private static final int NOT_GIVEN = 0;

  private CloverLeaf() {}

  /** Runs one rank. */
  public static void main(String[] arguments) {
    APP.launch(arguments);
  }

  private static Results run(Run run) {
    // Rank 0 decides for all, lest a rank that cannot see the deck should run another problem.
    int found = run.world().broadcast(Files.exists(run.path(DEFAULT_DECK)) ? 1 : 0, 0);
    ResizePlan resizes = run.together(() -> ResizePlan.take(run.arguments()));
    Deck deck = run.together(() -> chooseDeck(run, found == 1));
    try (Malleable job = run.malleable(nameOf(deck.problem()))) {
      return new Simulation(run, job, deck).runToEnd(resizes);
    }
  }

  /** Keeps one deck's checkpoint from being used for another. */
  private static String nameOf(Problem problem) {
    return "cloverleaf, problem " + Integer.toHexString(problem.toString().hashCode());
  }

  private static Deck chooseDeck(Run run, boolean hasDefaultDeck) {
    Arguments arguments = run.arguments();
    Optional<String> file = arguments.value("--deck");
    int test = arguments.integer(NOT_GIVEN, 1, TestProblem.COUNT, "--test-problem");
    int nx = arguments.integer(NOT_GIVEN, Chunk.HALO, DeckReader.MAX_CELLS, "--nx");
    int ny = arguments.integer(NOT_GIVEN, Chunk.HALO, DeckReader.MAX_CELLS, "--ny");
    int steps = arguments.integer(NOT_GIVEN, 1, Integer.MAX_VALUE, "--steps");
    boolean profiled = arguments.flag("--profiler");
    arguments.finish();
    if (file.isPresent() && test != NOT_GIVEN) {
      throw CommandException.badInput("give --deck or --test-problem, not both");
    }

    Deck deck;
    if (test != NOT_GIVEN) {
      deck = TestProblem.numbered(test).deck();
    } else if (file.isPresent() || hasDefaultDeck) {
      deck = DeckReader.read(run.input(file.orElse(DEFAULT_DECK)), run::warn);
    } else {
      deck = TestProblem.numbered(nx == NOT_GIVEN && ny == NOT_GIVEN ? 1 : 2).deck();
    }
    Deck sized = deck.withProblem(resized(deck.problem(), nx, ny, steps));
    return profiled ? sized.withProfile() : sized;
  }

  private static Problem resized(Problem problem, int nx, int ny, int steps) {
    Mesh mesh = problem.mesh();
    return new Problem(
        mesh.withCells(nx == NOT_GIVEN ? mesh.xCells() : nx, ny == NOT_GIVEN ? mesh.yCells() : ny),
        problem.states(),
        steps == NOT_GIVEN ? problem.control() : problem.control().withExactSteps(steps));
  }
}
