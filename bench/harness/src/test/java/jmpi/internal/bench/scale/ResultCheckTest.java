package jmpi.internal.bench.scale;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultCheckTest {
  @ParameterizedTest
  @CsvSource({
    "MINIFE, rows=1331 initial_residual=11.0 final_residual=12.0, final_residual",
    "MINIMD, steps=10 atoms=3999, atoms is 3999",
    "MINIMD, steps=10 atoms=4000 temperature=0.75 energy_per_atom=-5.2, energy_per_atom",
    "CLOVERLEAF, steps=9, steps is 9",
    "CLOVERLEAF, steps=10 mass=50.0, mass is 50",
    "TRAIN, steps=10 samples=99, samples is 99",
    "MINIXYCE, steps=10, lack unknowns"
  })
  void resultThatPhysicsRulesOutFailsByItself(Miniapp app, String figures, String reason) {
    assertThatThrownBy(() -> app.checkAlone(Figures.ofStored(figures), app.shaped(Size.of(10)), 10))
        .hasMessageContaining(reason);
  }

  @Test
  void resultMayDifferFromAnEarlierOneByRoundingOnly() {
    Figures first = Figures.ofStored("mass=28 internal_energy=42.5 kinetic_energy=0.5");
    Figures rounded =
        Figures.ofStored("mass=28 internal_energy=42.5 kinetic_energy=0.500000000001");
    Figures wrong = Figures.ofStored("mass=28 internal_energy=42.5 kinetic_energy=0.5001");
    Miniapp.CLOVERLEAF.checkAgainst(rounded, first, 10);
    assertThatThrownBy(() -> Miniapp.CLOVERLEAF.checkAgainst(wrong, first, 10))
        .hasMessageContaining("kinetic_energy is 0.5001, not 0.5");
  }

  @Test
  void figuresSurviveTheResultsFile() {
    Figures figures = Figures.ofJson("{\"app\": \"a\", \"rows\": 9000000000, \"x\": -1.25e-17}");
    assertThat(Figures.ofStored(figures.stored())).isEqualTo(figures);
  }
}
