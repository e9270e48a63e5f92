package jmpi.miniapps.minimd;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** The tests' input files, which the original reads too. */
final class Samples {
  static final String LJ =
      """
      A small Lennard-Jones melt

      lj       units
      none     data file
      lj       potential
      1.0 1.0  epsilon, sigma
      7 5 6    unit cells
      100      steps
      0.005    time step
      1.44     temperature
      0.8442   density
      20       steps between lists
      2.5 0.3  cutoff, skin
      50       steps between lines
      """;

  static final String EAM =
      """
      Warm copper

      metal      units
      none       data file
      eam        potential
      1.0 1.0    not used
      6 4 5      unit cells
      100        steps
      0.002      time step
      1500       temperature
      0.085      density
      20         steps between lists
      4.95 1.0   cutoff, skin
      50         steps between lines
      """;

  static final String ARGON =
      """
      Argon, in metal units

      metal        units
      none         data file
      lj           potential
      0.0104 3.4   epsilon, sigma
      5 5 4        unit cells
      100          steps
      0.001        time step
      90           temperature
      0.0215       density
      10           steps between lists
      8.5 1.5      cutoff, skin
      50           steps between lines
      """;

  private Samples() {}

  /** Writes lj.in, eam.in, argon.in, gas.data and the built-in potential as Cu_u6.eam. */
  static void writeTo(Path folder) throws IOException {
    Files.writeString(folder.resolve("lj.in"), LJ);
    Files.writeString(folder.resolve("eam.in"), EAM);
    Files.writeString(folder.resolve("argon.in"), ARGON);
    Files.writeString(folder.resolve("gas.data"), data(0));
    Files.writeString(folder.resolve("Cu_u6.eam"), funcfl());
  }

  static String funcfl() {
    Funcfl tables = SuttonChen.copper();
    StringBuilder text =
        new StringBuilder("Sutton-Chen copper\n29 " + tables.mass() + " 3.61 FCC\n");
    text.append(tables.embedding().length + " " + tables.densityStep() + " ");
    text.append(
        tables.charge().length + " " + tables.distanceStep() + " " + tables.cutoff() + "\n");
    for (double[] table : List.of(tables.embedding(), tables.charge(), tables.density())) {
      for (int i = 0; i < table.length; i++) {
        text.append(table[i]).append(i % 5 == 4 ? "\n" : " ");
      }
    }
    return text.toString();
  }

  /** A shaken cubic grid of 210 atoms in random order, in a box that starts at {@code origin}. */
  static String data(double origin) {
    Random random = new Random(7);
    List<String> atoms = new ArrayList<>();
    List<String> velocities = new ArrayList<>();
    for (int n = 0; n < 210; n++) {
      StringBuilder atom = new StringBuilder((n + 1) + " 1");
      StringBuilder velocity = new StringBuilder(Integer.toString(n + 1));
      for (int cell : new int[] {n % 6, n / 6 % 5, n / 30}) {
        atom.append(' ').append(origin + 1.25 * (cell + 0.4 + 0.2 * random.nextDouble()));
        velocity.append(' ').append(2 * random.nextDouble() - 1);
      }
      atoms.add(atom.toString());
      velocities.add(velocity.toString());
    }
    Collections.shuffle(atoms, random);
    Collections.shuffle(velocities, random);
    return String.join(
        "\n",
        "A dense gas\n\n210 atoms\n1 atom types\n",
        origin + " " + (origin + 7.5) + " xlo xhi",
        origin + " " + (origin + 6.25) + " ylo yhi",
        origin + " " + (origin + 8.75) + " zlo zhi",
        "\nMasses\n\n1 2.5\n\nAtoms\n",
        String.join("\n", atoms),
        "\nVelocities\n",
        String.join("\n", velocities),
        "");
  }
}
