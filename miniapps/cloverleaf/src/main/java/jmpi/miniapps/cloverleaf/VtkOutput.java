package jmpi.miniapps.cloverleaf;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.util.function.IntToDoubleFunction;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.CFormat;
import jmpi.miniapps.common.Run;

/** Snapshots for VisIt or ParaView: a legacy VTK file from each rank, and a list of them all. */
final class VtkOutput {
  private final Run run;
  private final Fields fields;
  private final SnapshotFolder folder;
  private final int chunks;
  private final String listName;
  private final StringBuilder list;

  /**
   * Collective. A list has one number of chunks, so a run that goes on after some steps begins
   * another.
   */
  VtkOutput(Run run, Fields fields, Decomposition grid, int stepsBefore) {
    this.run = run;
    this.fields = fields;
    folder = new SnapshotFolder(run, stepsBefore == 0);
    run.onSuccess(folder::publish);
    chunks = grid.chunks();
    listName =
        stepsBefore == 0 ? SnapshotFolder.LIST : CFormat.format("clover.%05d.visit", stepsBefore);
    list = new StringBuilder(CFormat.format("!NBLOCKS %5d\n", chunks));
  }

  /** Collective: writes the state after a step. */
  void write(int step) {
    for (int y = -1; y <= fields.chunk.ny; y++) {
      IdealGas.updateRow(fields, y);
    }
    for (int y = 0; y < fields.chunk.ny; y++) {
      Viscosity.updateRow(fields, y);
    }
    run.check(() -> writeChunk(fileName(run.world().rank(), step)));
    for (int rank = 0; rank < chunks && run.world().rank() == 0; rank++) {
      list.append(fileName(rank, step)).append('\n');
    }
    run.onFirstRank(this::writeList);
  }

  private void writeList() {
    try {
      Files.writeString(folder.resolve(listName), list);
    } catch (IOException e) {
      throw CommandException.cannot("write " + listName, e);
    }
  }

  /** The middle number is the original's tile, of which there is one here. */
  private static String fileName(int rank, int step) {
    return CFormat.format("clover.%05d.00001.%05d.vtk", rank, step);
  }

  private void writeChunk(String name) {
    Chunk chunk = fields.chunk;
    if (chunk.isEmpty()) {
      return;
    }
    try (Writer out = Files.newBufferedWriter(folder.resolve(name))) {
      out.write("# vtk DataFile Version 3.0\nvtk output\nASCII\nDATASET RECTILINEAR_GRID\n");
      out.write("DIMENSIONS " + (chunk.nx + 1) + " " + (chunk.ny + 1) + " 1\n");
      writeAxis(out, "X", chunk.nx + 1, x -> chunk.mesh.x(chunk.meshColumn(x)));
      writeAxis(out, "Y", chunk.ny + 1, y -> chunk.mesh.y(chunk.meshRow(y)));
      writeAxis(out, "Z", 1, _ -> 0);
      out.write("CELL_DATA " + (long) chunk.nx * chunk.ny + "\nFIELD FieldData 4\n");
      writeField(out, "density", fields.density);
      writeField(out, "energy", fields.energy);
      writeField(out, "pressure", fields.pressure);
      writeField(out, "viscosity", fields.viscosity);
      out.write("POINT_DATA " + (chunk.nx + 1L) * (chunk.ny + 1) + "\nFIELD FieldData 2\n");
      writeField(out, "x_vel", fields.xVelocity);
      writeField(out, "y_vel", fields.yVelocity);
    } catch (IOException e) {
      throw CommandException.cannot("write " + name, e);
    }
  }

  private static void writeAxis(Writer out, String axis, int nodes, IntToDoubleFunction position)
      throws IOException {
    out.write(axis + "_COORDINATES " + nodes + " double\n");
    for (int n = 0; n < nodes; n++) {
      out.write(position.applyAsDouble(n) + "\n");
    }
  }

  private void writeField(Writer out, String name, Field field) throws IOException {
    int width = fields.chunk.nx + field.placement().extra(Axis.X);
    int height = fields.chunk.ny + field.placement().extra(Axis.Y);
    out.write(name + " 1 " + (long) width * height + " double\n");
    StringBuilder row = new StringBuilder();
    for (int y = 0; y < height; y++) {
      row.setLength(0);
      for (int x = 0; x < width; x++) {
        row.append(field.row(y)[Chunk.HALO + x]).append('\n');
      }
      out.append(row);
    }
  }
}
