package jmpi.miniapps.cloverleaf;

import jmpi.DistributedArray;
import jmpi.Distribution;
import jmpi.Malleable;

/**
 * The fields that outlast a step, and so are moved by a resize and saved in a checkpoint. All are
 * cut like the cells. A chunk's last nodes are its neighbour's first, so they count as halo.
 */
record Gas(
    DistributedArray<double[][]> density,
    DistributedArray<double[][]> energy,
    DistributedArray<double[][]> xVelocity,
    DistributedArray<double[][]> yVelocity) {

  static Gas register(Malleable job, Mesh mesh) {
    return new Gas(
        field(job, mesh, "density"),
        field(job, mesh, "energy"),
        field(job, mesh, "x velocity"),
        field(job, mesh, "y velocity"));
  }

  private static DistributedArray<double[][]> field(Malleable job, Mesh mesh, String name) {
    return job.array(
        name,
        double[][].class,
        ranks -> {
          Decomposition grid = Decomposition.of(mesh, ranks);
          return new int[] {grid.rows(), grid.columns()};
        },
        Distribution.block(mesh.yCells()).withHalo(Chunk.HALO, Chunk.HALO + 1),
        Distribution.block(mesh.xCells()).withHalo(Chunk.HALO, Chunk.HALO + 1));
  }
}
