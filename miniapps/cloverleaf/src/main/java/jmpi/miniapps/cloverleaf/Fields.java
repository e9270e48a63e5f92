package jmpi.miniapps.cloverleaf;

/** The gas in one chunk. Every kernel updates these fields in place. */
final class Fields {
  /** The number of values kept for each cell. */
  static final int PER_CELL = 9;

  final Chunk chunk;
  final Field density;

  /** Internal energy per unit of mass. */
  final Field energy;

  final Field pressure;
  final Field viscosity;
  final Field xVelocity;
  final Field yVelocity;

  /** The volume that each left face sweeps in this step. */
  final Field xVolumeFlux;

  /** The volume that each bottom face sweeps in this step. */
  final Field yVolumeFlux;

  /** The mass through each face in the current sweep: the same rows serve both axes in turn. */
  final Rows massFlux;

  /** A row that nothing writes to. */
  final double[] zeros;

  Fields(Chunk chunk, Gas gas) {
    this.chunk = chunk;
    density = new Field(Rows.of(gas.density().local()), Placement.CELL);
    energy = new Field(Rows.of(gas.energy().local()), Placement.CELL);
    pressure = new Field(chunk, Placement.CELL);
    viscosity = new Field(chunk, Placement.CELL);
    xVelocity = new Field(Rows.of(gas.xVelocity().local()), Placement.X_VELOCITY);
    yVelocity = new Field(Rows.of(gas.yVelocity().local()), Placement.Y_VELOCITY);
    xVolumeFlux = new Field(chunk, Placement.X_FACE);
    yVolumeFlux = new Field(chunk, Placement.Y_FACE);
    massFlux = Rows.covering(chunk);
    zeros = new double[chunk.width];
  }

  Rows volumeFlux(Axis axis) {
    return (axis == Axis.X ? xVolumeFlux : yVolumeFlux).rows();
  }

  /** A row's cell volumes once the faces of one axis, or after the second sweep both, are back. */
  void volumesAfterSweep(Axis axis, boolean first, int y, double[] volumes) {
    Rows crossFlux = volumeFlux(axis.other());
    double[] low = first ? crossFlux.row(y) : zeros;
    double[] high = first ? crossFlux.next(y, axis.other()) : zeros;
    double volume = chunk.mesh.cellVolume();
    for (int i = 0; i < volumes.length; i++) {
      volumes[i] = volume + (high[i] - low[i]);
    }
  }
}
