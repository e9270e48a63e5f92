package jmpi.miniapps.minife;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class Hex8Test {
  @Test
  void shearedBrickHasItsVolumeAndTheEnergyOfALinearField() {
    Hex8 element = new Hex8();
    double[] field = new double[Hex8.NODES];
    for (int node = 0; node < Hex8.NODES; node++) {
      int u = Hex8.side(node, Box.X);
      int v = Hex8.side(node, Box.Y);
      int w = Hex8.side(node, Box.Z);
      double x = 2 * u + v + w;
      double y = u + 3 * v - w;
      double z = -u + v + 4 * w;
      element.moveNode(node, x, y, z);
      field[node] = x - 2 * y + 3 * z + 5;
    }
    element.integrate();

    double energy = 0;
    for (int i = 0; i < Hex8.NODES * Hex8.NODES; i++) {
      energy += field[i / Hex8.NODES] * element.conduction()[i] * field[i % Hex8.NODES];
    }
    double volume = 27;
    assertThat(Arrays.stream(element.source()).sum()).isCloseTo(volume, within(1e-12));
    assertThat(energy).isCloseTo(volume * (1 + 4 + 9), within(1e-10));
  }
}
