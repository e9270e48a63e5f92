package jmpi.miniapps.cloverleaf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jmpi.internal.text.CommandException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeckReaderTest {
  @TempDir Path folder;

  private Deck read(String text) throws IOException {
    return DeckReader.read(Files.writeString(folder.resolve("deck.in"), text), _ -> {});
  }

  @Test
  void readsTheStandardBenchmarkHoweverItIsTyped() throws IOException {
    Deck deck =
        read(
            """
            \ufeffA title, outside the deck
            *CLOVER
            \tState 2 Density=1,0, energy = 2.5d0 geometry=RECTANGLE \\
               xmin=0 xmax=5 ymin=0 ymax=2   ! the hot gas
            state 1 density 0,2 energy 1

            *notes
             anything at all
            *endnotes
            x_cells=960,y_cells=
              960 ; a value may follow on the next line
            xmax=1e1 ymax=10. initial_timestep=.04 max_timestep=4E-2 end_step=87
            tiles_per_chunk=4 use_c_kernels test_problem 2
            use_cuda_kernels use_vector_loops opencl_vendor=Any opencl_type=GPU
            *endclover
            more text
            """
                .replace("\n", "\r\n"));

    assertThat(deck).isEqualTo(TestProblem.numbered(2).deck());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          x_cells=1                                     | x_cells must be at least 2
          y_cells=ten                                   | y_cells must be a number
          x_cells=1,000                                 | x_cells is ambiguous
          end_time                                      | end_time needs a value
          xmin=200                                      | xmax must be above xmin
          max_timestep=0                                | max_timestep must be above 0
          test_problem -1                               | test_problem must be at least 0
          state 1 density=1                             | state 1 is defined twice
          state 2 energy=1 geometry=point               | this state needs a value for density
          state 2 density=0 geometry=point              | density must be above 0
          state 2 density=1 energy=-1 geometry=point    | energy must not be negative
          state 2 density=1                             | this state needs a value for geometry
          state 2 density=1 geometry=square             | geometry must be rectangle, circle or point
          state 2 density=1 geometry=circle             | this state needs a value for radius
          state 2 density=1 geometry=rectangle xmax=1   | this state needs a value for ymax
          state 2 density=1 colour=red                  | unknown keyword 'colour' in a state
          *endnotes                                     | "'*endnotes' ends a section"
          """)
  void namesTheLineOfAMistake(String line, String message) {
    assertThatThrownBy(() -> read("*clover\nstate 1 density=1\n" + line + "\nend_step=1\n"))
        .isInstanceOf(CommandException.class)
        .hasMessageContaining("deck.in:3: " + message);
  }

  @Test
  void needsItsSectionAndItsFirstState() {
    assertThatThrownBy(() -> read("state 1 density=1")).hasMessageContaining("no line '*clover'");
    assertThatThrownBy(() -> read("*clover\nx_cells=4")).hasMessageContaining("state 1");
  }
}
