package jmpi.miniapps.minixyce;

/** A circuit as a stream of devices, so that no rank has to hold all of it. */
interface Circuit {
  /** The most nodes, sources or inductors: a row of output then has well under 2^63 bytes. */
  long MAX_COUNT = 1_000_000_000_000L;

  String name();

  /** The file for results if the user names none. */
  String defaultOutput();

  Unknowns unknowns();

  /** About how many devices there are, for planning memory. */
  long roughDeviceCount();

  void describe(Devices devices);
}
