package jmpi.miniapps.minixyce;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Modified nodal analysis: turns devices into this rank's rows of G x + C dx/dt = b(t). A node's
 * row says that the currents out of it add up to zero. A current's row relates it, or the source's
 * voltage, to the voltages at its ends.
 */
final class Equations implements Devices {
  final Placement placement;

  /** G. */
  final Entries conductance = new Entries();

  /** C. */
  final Entries storage = new Entries();

  /** b. */
  final Sources sources = new Sources();

  final Diodes.Ends diodeEnds = new Diodes.Ends();

  private long resistors;
  private long capacitors;
  private long inductors;
  private long diodes;
  private long voltageSources;
  private long currentSources;

  Equations(Circuit circuit, int rank, int ranks) {
    placement = new Placement(circuit.unknowns(), rank, ranks);
    circuit.describe(this);
  }

  @Override
  public void resistor(long from, long to, double ohms) {
    resistors++;
    couple(conductance, placement.node(from), placement.node(to), 1 / ohms);
  }

  @Override
  public void capacitor(long from, long to, double farads) {
    capacitors++;
    couple(storage, placement.node(from), placement.node(to), farads);
  }

  @Override
  public void inductor(long from, long to, double henries) {
    inductors++;
    long first = placement.node(from);
    long second = placement.node(to);
    long current = placement.addInductor(first, second);
    connect(current, first, second, 1);
    add(storage, current, current, -henries);
  }

  @Override
  public void diode(long anode, long cathode) {
    diodes++;
    long first = placement.node(anode);
    long second = placement.node(cathode);
    if (placement.isMine(first)) {
      diodeEnds.add(Address.index(first), 1, first, second);
    }
    if (placement.isMine(second)) {
      diodeEnds.add(Address.index(second), -1, first, second);
    }
  }

  @Override
  public void voltageSource(long plus, long minus, Waveform volts) {
    voltageSources++;
    long first = placement.node(plus);
    long second = placement.node(minus);
    long current = placement.addVoltageSource(first, second);
    connect(current, first, second, -1);
    drive(current, 1, volts);
  }

  @Override
  public void currentSource(long plus, long minus, Waveform amperes) {
    currentSources++;
    drive(placement.node(plus), 1, amperes);
    drive(placement.node(minus), -1, amperes);
  }

  /** On any rank. */
  boolean hasDiodes() {
    return diodes > 0;
  }

  /** The whole circuit's devices by kind, under the names that the report gives them. */
  Map<String, Long> deviceCounts() {
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put("Resistors_(R)", resistors);
    counts.put("Inductors_(L)", inductors);
    counts.put("Capacitors_(C)", capacitors);
    counts.put("Diodes_(D)", diodes);
    counts.put("Voltage_sources_(V)", voltageSources);
    counts.put("Current_sources_(I)", currentSources);
    return counts;
  }

  private void couple(Entries matrix, long first, long second, double value) {
    add(matrix, first, first, value);
    add(matrix, second, second, value);
    add(matrix, first, second, -value);
    add(matrix, second, first, -value);
  }

  /** Joins a current to its nodes; {@code leaving} is 1 if it leaves the first, and else -1. */
  private void connect(long current, long first, long second, double leaving) {
    add(conductance, current, first, 1);
    add(conductance, current, second, -1);
    add(conductance, first, current, leaving);
    add(conductance, second, current, -leaving);
  }

  private void add(Entries matrix, long row, long column, double value) {
    if (placement.isMine(row) && column != Address.NOWHERE) {
      matrix.add(Address.index(row), column, value);
    }
  }

  private void drive(long row, double sign, Waveform waveform) {
    if (placement.isMine(row)) {
      sources.add(Address.index(row), sign, waveform);
    }
  }
}
