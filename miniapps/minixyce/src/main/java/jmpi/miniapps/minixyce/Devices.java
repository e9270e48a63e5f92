package jmpi.miniapps.minixyce;

/** Takes a circuit's devices one at a time. Nodes are numbered from 1, and 0 is the ground. */
interface Devices {
  long GROUND = 0;

  void resistor(long from, long to, double ohms);

  void capacitor(long from, long to, double farads);

  /** Its current counts from the first node to the second. */
  void inductor(long from, long to, double henries);

  /** Conducts from the anode to the cathode. */
  void diode(long anode, long cathode);

  /** Its current counts out of the source at {@code plus}. */
  void voltageSource(long plus, long minus, Waveform volts);

  /** Drives its current into the circuit at {@code plus}. */
  void currentSource(long plus, long minus, Waveform amperes);
}
