package jmpi.miniapps.minixyce;

import java.util.Arrays;
import java.util.stream.IntStream;
import jmpi.Communicator;

/**
 * A matrix whose rows are spread over the ranks, with a column for each unknown. A product works on
 * this rank's own columns while the few elements that it needs of others' are on their way.
 */
final class SparseMatrix implements LinearOperator {
  private final CompressedRows local;
  private final Importer importer;

  // The terms in other ranks' columns: a row, a place among the imported elements, and a value.
  private final int[] remoteRows;
  private final int[] remotePlaces;
  private final double[] remoteValues;

  /** Collective. */
  SparseMatrix(Communicator world, int rows, Entries entries) {
    int rank = world.rank();
    local = new CompressedRows(entries, rows, rank);
    int[] remote =
        IntStream.range(0, entries.size())
            .filter(n -> Address.rank(entries.column(n)) != rank)
            .toArray();
    long[] wanted = IntStream.of(remote).mapToLong(entries::column).sorted().distinct().toArray();
    importer = new Importer(world, wanted);
    remoteRows = IntStream.of(remote).map(entries::row).toArray();
    remotePlaces =
        IntStream.of(remote).map(n -> Arrays.binarySearch(wanted, entries.column(n))).toArray();
    remoteValues = IntStream.of(remote).mapToDouble(entries::value).toArray();
  }

  /** The places in this rank's rows that have a term. */
  long nonzeros() {
    return local.nonzeros()
        + IntStream.range(0, remoteRows.length)
            .mapToLong(n -> (long) remoteRows[n] << Integer.SIZE | remotePlaces[n])
            .distinct()
            .count();
  }

  /** How many elements a product fetches from other ranks. */
  int importedElements() {
    return importer.values.length;
  }

  @Override
  public void multiply(double[] x, double[] product) {
    importer.start(x);
    local.multiply(x, product);
    importer.finish();
    for (int n = 0; n < remoteRows.length; n++) {
      product[remoteRows[n]] += remoteValues[n] * importer.values[remotePlaces[n]];
    }
  }
}
