package jmpi.miniapps.cloverleaf;

import jmpi.Communicator;
import jmpi.miniapps.cloverleaf.Profile.Part;

/**
 * The hydrodynamic cycle on one chunk. The mesh first moves with the gas, by a predictor and a
 * corrector; advection then carries the gas back onto the fixed mesh, one axis at a time. Between
 * steps the halos of density and energy are up to date.
 *
 * <p>Kernels work on one row at a time, so that those between two exchanges share a single pass
 * over memory.
 */
final class Hydro {
  private final Fields fields;
  private final TimeStep timeStep;
  private final Profile profile;
  private final PdV pdv;
  private final CellAdvection cellAdvection;
  private final MomentumAdvection momentumAdvection;
  private final Halo pressureHalo;
  private final Halo viscosityHalo;
  private final Halo velocityHalo;
  private final Halo movedHalo;
  private final Halo xSweepHalo;
  private final Halo ySweepHalo;

  /** Collective. */
  Hydro(Communicator world, Fields fields, TimeStep timeStep, Profile profile) {
    this.fields = fields;
    this.timeStep = timeStep;
    this.profile = profile;
    pdv = new PdV(fields);
    cellAdvection = new CellAdvection(fields);
    momentumAdvection = new MomentumAdvection(fields);
    Chunk chunk = fields.chunk;
    pressureHalo = new Halo(world, chunk, 1, fields.pressure);
    viscosityHalo = new Halo(world, chunk, 1, fields.viscosity);
    velocityHalo = new Halo(world, chunk, Chunk.HALO, fields.xVelocity, fields.yVelocity);
    movedHalo =
        new Halo(
            world,
            chunk,
            Chunk.HALO,
            fields.density,
            fields.energy,
            fields.xVolumeFlux,
            fields.yVolumeFlux);
    xSweepHalo = sweepHalo(world, fields, Axis.X);
    ySweepHalo = sweepHalo(world, fields, Axis.Y);
    movedHalo.exchange();
  }

  private static Halo sweepHalo(Communicator world, Fields fields, Axis axis) {
    Field massFlux = new Field(fields.massFlux, Placement.face(axis));
    return new Halo(world, fields.chunk, Chunk.HALO, fields.density, fields.energy, massFlux);
  }

  /** Collective: sets pressure and viscosity, and returns the length of the next step. */
  double chooseStep(double previous) {
    IdealGas.updateRow(fields, -1);
    IdealGas.updateRow(fields, 0);
    for (int y = 0; y < fields.chunk.ny; y++) {
      IdealGas.updateRow(fields, y + 1);
      Viscosity.updateRow(fields, y);
      timeStep.scanRow(y);
    }
    double dt = timeStep.next(previous);
    profile.charge(Part.TIMESTEP);
    return dt;
  }

  /** Collective: takes the step that was just chosen, whose number counts from 1. */
  void advance(int step, double dt) {
    viscosityHalo.start();
    predict(dt);
    viscosityHalo.finish();
    pressureHalo.exchange();
    profile.charge(Part.HALO);
    correct(dt);
    movedHalo.exchange();
    profile.charge(Part.HALO);
    // The axes take turns to be swept first, so that neither is favoured.
    Axis firstAxis = step % 2 == 1 ? Axis.X : Axis.Y;
    advect(firstAxis, true);
    advect(firstAxis.other(), false);
  }

  private void predict(double dt) {
    VolumeFlux.firstHalf(fields, -1, dt);
    for (int y = 0; y < fields.chunk.ny; y++) {
      VolumeFlux.firstHalf(fields, y, dt);
      pdv.predictRow(y);
    }
    profile.charge(Part.PREDICTOR);
  }

  private void correct(double dt) {
    Acceleration.applyToRow(fields, 0, dt);
    VolumeFlux.secondHalf(fields, -1, dt);
    for (int y = 0; y < fields.chunk.ny; y++) {
      Acceleration.applyToRow(fields, y + 1, dt);
      VolumeFlux.secondHalf(fields, y, dt);
      pdv.correctRow(y);
    }
    profile.charge(Part.CORRECTOR);
  }

  private void advect(Axis axis, boolean first) {
    velocityHalo.start();
    cellAdvection.sweep(axis, first);
    profile.charge(Part.CELL_ADVECTION);
    velocityHalo.finish();
    (axis == Axis.X ? xSweepHalo : ySweepHalo).exchange();
    profile.charge(Part.HALO);
    momentumAdvection.sweep(axis, first);
    profile.charge(Part.MOMENTUM_ADVECTION);
  }
}
