package jmpi.miniapps.minimd;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import jmpi.miniapps.common.Outcome;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputTest {
  @TempDir Path folder;

  @BeforeEach
  void writeSamples() throws IOException {
    Samples.writeTo(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          lj.in     | lj       units | si units    | lj.in:3: the units must be lj or metal, not 'si'
          lj.in     | 7 5 6          | 7 5         | lj.in:7: the number of cells in z must be a number
          lj.in     | 0.005          | 0           | lj.in:9: the time step must be above 0
          lj.in     | 20 .*          | 2.5         | lj.in:12: the steps between neighbour lists must be a whole
          lj.in     | 50 .*          | ""          | lj.in:14: the file ends after 11 of its 12 entries
          gas.data  | 210 atoms      | 211 atoms   | Atoms ends after 210 of the header's 211 atoms
          gas.data  | 210 atoms      | 209 atoms   | gas.data:225: there are more lines than the header's 209
          gas.data  | .* ylo yhi     | ""          | gas.data:10: the header ends without a line 'LOW HIGH ylo yhi'
          gas.data  | 1 atom types   | 3 bonds     | gas.data:4: only unbonded atoms
          gas.data  | 1 2.5          | 1 2.5~2 3.5 | gas.data:13: all types must have the same mass
          gas.data  | Velocities     | Bonds       | gas.data:227: expected Masses
          gas.data  | ~17 1          | ~999 1      | gas.data:227: atom 999 has no velocity
          Cu_u6.eam | 29 63.546      | 29 heavy    | Cu_u6.eam:2: the mass must be a number
          Cu_u6.eam | 500 0.01       | 600 0.01    | Cu_u6.eam:303: the file ends before the end of the table
          """)
  void badFileIsNamedOnceWithItsLine(String name, String pattern, String text, String message)
      throws IOException {
    Path file = folder.resolve(name);
    String good = Files.readString(file);
    Files.writeString(file, good.replaceFirst(pattern.replace('~', '\n'), text.replace('~', '\n')));
    String arguments = name.endsWith("eam") ? "-i eam.in" : "-i lj.in -f gas.data";
    assertRefused(run(3, arguments), message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -i absent.in       | absent.in: no such file
          -f absent.data     | absent.data: no such file
          -s 0               | -s must be at least 1
          --size             | --size needs a value
          -p morse           | -p must be lj or eam
          --potential x.eam  | --potential needs an eam deck
          --steps 5          | unknown argument '--steps'
          -s 3000            | a system of 108000000000 atoms needs
          -s 4 -b 100000     | of memory
          """)
  void wrongCallIsRefused(String arguments, String message) {
    assertRefused(run(2, arguments), message);
  }

  @Test
  void filesSavedOnWindowsInAnotherLocaleReadAlike() throws IOException {
    Outcome cleanGas = run(1, "-i lj.in -f gas.data -n 5");
    Outcome cleanMetal = run(1, "-i eam.in -n 5");
    for (String name : new String[] {"lj.in", "eam.in", "gas.data", "Cu_u6.eam"}) {
      String text = Files.readString(folder.resolve(name)).toUpperCase(Locale.ROOT);
      text = text.replace("63.546", "63.5460").replace('.', ',').replace(' ', '\t');
      Files.writeString(folder.resolve(name), "\ufeff" + text.replace("\n", "\r\n\r\n"));
    }
    assertThat(run(1, "-i lj.in -f gas.data -n 5").figure("pressure"))
        .isEqualTo(cleanGas.figure("pressure"));
    assertThat(run(1, "-i eam.in -n 5").figure("pressure"))
        .isEqualTo(cleanMetal.figure("pressure"));
  }

  @Test
  void deckInTheWorkingFolderIsTheDefault() throws IOException {
    Files.writeString(folder.resolve("in.lj.miniMD"), Samples.LJ);
    assertThat(run(1, "-n 0").figure("atoms")).isEqualTo(4 * 7 * 5 * 6);
  }

  @Test
  void atomsOnTopOfEachOtherFailTheRun() throws IOException {
    Files.writeString(
        folder.resolve("twins.data"),
        "Twins\n2 atoms\n0 9 xlo xhi\n0 9 ylo yhi\n0 9 zlo zhi\nAtoms\n1 1 1 1 1\n2 1 1 1 1\n");
    Outcome outcome = run(2, "-f twins.data --json out.json");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).hasLineCount(1).contains("not finite at step 0");
    assertThat(folder.resolve("out.json")).doesNotExist();
  }

  @Test
  void yamlReportIsWrittenAndShowsEnergyKept() throws IOException {
    Outcome outcome = run(2, "-i eam.in -o 1 --yaml_screen");
    try (Stream<Path> files = Files.list(folder)) {
      Path report = files.filter(f -> f.toString().endsWith(".yaml")).findAny().orElseThrow();
      assertThat(outcome.out()).endsWith(Files.readString(report));
    }
    assertThat(outcome.out().lines().filter(line -> line.contains("Conservation")))
        .hasSize(3)
        .allSatisfy(line -> assertThat(Double.valueOf(line.substring(18))).isBetween(0.999, 1.001));
  }

  private Outcome run(int ranks, String arguments) {
    return Outcome.of(MiniMd.APP, ranks, folder, arguments.split(" "));
  }

  private static void assertRefused(Outcome outcome, String message) {
    assertThat(outcome.err()).hasLineCount(1).startsWith("minimd: ").contains(message);
    assertThat(outcome.status()).isEqualTo(2);
  }
}
