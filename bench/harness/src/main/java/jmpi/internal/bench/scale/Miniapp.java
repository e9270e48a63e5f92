package jmpi.internal.bench.scale;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/**
 * The bundled applications: how to give each a size, and what a right result looks like. A default
 * size takes one warm rank about a second.
 */
enum Miniapp {
  MINIFE("64x64x48", 4, 0),
  MINIMD("24x24x20", 4, 100),
  CLOVERLEAF("640x640", 16, 40),
  MINIXYCE("150000", 16, 200),
  LAPLACE("1000x1000", 16, 2000),
  /** Its size is the global batch. */
  TRAIN("256", 2, 20);

  /** What a study runs unless it names its applications. */
  static final List<Miniapp> USUAL = List.of(MINIFE, MINIMD, CLOVERLEAF, MINIXYCE);

  private final String defaultSize;
  private final int shortestSide;
  private final int defaultSteps;

  Miniapp(String defaultSize, int shortestSide, int defaultSteps) {
    this.defaultSize = defaultSize;
    this.shortestSide = shortestSide;
    this.defaultSteps = defaultSteps;
  }

  static Optional<Miniapp> named(String name) {
    return Arrays.stream(values())
        .filter(app -> app.name().equalsIgnoreCase(name.strip()))
        .findAny();
  }

  String label() {
    return Text.lower(name());
  }

  Size defaultSize() {
    return Size.parse(defaultSize);
  }

  /** The size nearest to a multiple of another that this application can run. */
  Size resized(Size size, double factor, Set<Axis> axes) {
    if (this != LAPLACE) {
      return size.times(factor, shortestSide, axes);
    }
    if (!axes.containsAll(List.of(Axis.X, Axis.Y))) {
      throw CommandException.badInput("laplace's plate is square, so it must grow along x and y");
    }
    long side = Math.max(shortestSide, Math.round(size.side(0) * Math.sqrt(factor)));
    return factor == 1 ? size : Size.of(side, side);
  }

  /** 0 if the application takes no step count. */
  int defaultSteps() {
    return defaultSteps;
  }

  /** A size with this application's axes; one number stands for a square or a cube. */
  Size shaped(Size size) {
    int axes = defaultSize().sides().size();
    if (size.sides().size() == 1) {
      return new Size(Collections.nCopies(axes, size.side(0)));
    }
    if (size.sides().size() != axes || (this == LAPLACE && size.side(0) != size.side(1))) {
      throw CommandException.badInput(
          "%s takes a size such as %s, not %s", label(), defaultSize, size);
    }
    return size;
  }

  List<String> arguments(Size size, int steps) {
    Object[] sides = size.sides().toArray();
    String words =
        switch (this) {
          case MINIFE -> Text.format("-nx %d -ny %d -nz %d -write_report 0", sides);
          case MINIMD -> Text.format("-nx %d -ny %d -nz %d --nsteps ", sides) + steps;
          case CLOVERLEAF -> Text.format("--nx %d --ny %d --steps ", sides) + steps;
          case MINIXYCE -> Text.format("--rc-ladder %d --steps ", sides) + steps;
          case LAPLACE -> Text.format("--size %d --iterations %d", size.side(0), steps);
          case TRAIN -> Text.format("--model cnn --batch %d --steps ", sides) + steps;
        };
    return List.of(words.split(" ", -1));
  }

  /** Cells times iterations, by the run's own count where it gives one. */
  double work(Figures run, Size size) {
    return switch (this) {
      case MINIFE, LAPLACE -> size.volume() * run.get("iterations");
      case MINIMD -> run.get("atoms") * run.get("steps");
      case CLOVERLEAF -> size.volume() * run.get("steps");
      case MINIXYCE -> run.get("unknowns") * run.get("gmres_iterations");
      case TRAIN -> run.get("samples");
    };
  }

  /** Checks what is known beforehand of the built-in problem's result. */
  void checkAlone(Figures run, Size size, int steps) {
    if (defaultSteps > 0) {
      run.expect(this == LAPLACE ? "iterations" : "steps", steps, 0);
    }
    switch (this) {
      case MINIFE -> {
        run.expect("rows", (size.side(0) + 1.0) * (size.side(1) + 1) * (size.side(2) + 1), 0);
        run.expect("final_residual", 0, run.get("initial_residual"));
      }
      case MINIMD -> {
        // The crystal melts but keeps its total energy, less what the cut-off leaks.
        run.expect("atoms", 4 * size.volume(), 0);
        run.expect("energy_per_atom", -4.613 - 1.5 * run.get("temperature"), 0.1);
      }
      case CLOVERLEAF -> {
        // Mass and energy are conserved, but the dense region's edges fall on whole cells.
        double edges = 2.0 / size.side(0) + 5.0 / size.side(1);
        run.expect("mass", 28, 16 * edges);
        run.expect("internal_energy", 43 - run.get("kinetic_energy"), 46 * edges + 0.1);
      }
      case MINIXYCE -> run.expect("unknowns", size.volume() + 2, 0);
      case LAPLACE -> {}
      case TRAIN -> run.expect("samples", size.volume() * steps, 0);
    }
  }

  /** Checks a result against another of the same problem, whose sums ran in another order. */
  void checkAgainst(Figures run, Figures other, int steps) {
    switch (this) {
      case MINIFE -> {
        run.expectNear(other, "initial_residual", 1e-9);
        // Conjugate gradients amplify rounding, so only the residual's magnitude must agree.
        double residual = other.get("final_residual");
        run.expect("final_residual", residual, 2 * residual + 1e-10 * run.get("initial_residual"));
      }
      case MINIMD -> {
        // The atoms' paths are chaotic: after some hundred steps only the statistics agree.
        double tolerance = steps <= 200 ? 1e-5 : 5 / Math.sqrt(run.get("atoms"));
        run.expectNear(other, "temperature", tolerance);
        run.expectNear(other, "energy_per_atom", tolerance);
      }
      case CLOVERLEAF -> {
        run.expectNear(other, "mass", 1e-9);
        run.expectNear(other, "internal_energy", 1e-9);
        run.expectNear(other, "kinetic_energy", 1e-7);
      }
      case MINIXYCE -> run.expectNear(other, "solution_norm", 1e-6);
      case LAPLACE -> run.expectNear(other, "checksum", 0);
      case TRAIN -> {
        run.expectNear(other, "samples", 0);
        run.expectNear(other, "parameters", 0);
        // SGD amplifies rounding, and batch normalisation depends on a rank's share.
        if (steps <= 50 && run.get("running_statistics") == 0) {
          run.expect("loss", other.get("loss"), 0.05);
        }
      }
    }
  }
}
