package jmpi.miniapps.minixyce;

import java.io.File;
import jmpi.Communicator;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.CFormat;
import jmpi.miniapps.common.Range;
import jmpi.miniapps.common.Run;

/**
 * The table of results: a row for each time, and a column for each unknown. Turning numbers into
 * text can cost as much as finding them, so every rank does it for an even share of the columns.
 */
final class PrnFile implements Recorder {
  static final String ENDING = "_tran_results.prn";

  private static final int WIDTH = FixedWidth.REAL;
  private static final int COUNT_WIDTH = 20;

  /** The two counts of the solver, and the line's end. */
  private static final int TAIL = 2 * COUNT_WIDTH + 1;

  private final Importer columns;
  private final boolean first;
  private final boolean last;
  private final int columnsStart;
  private final int columnsEnd;
  private final byte[] text;
  private final SharedFile file;

  /** Collective: starts the file with its heading. */
  PrnFile(Run run, String name, Unknowns unknowns, Placement placement) {
    Communicator world = run.world();
    columns = new Importer(world, placement.outputAddresses());
    first = world.rank() == 0;
    last = world.rank() == world.size() - 1;
    columnsStart = first ? WIDTH : 0;
    columnsEnd = columnsStart + WIDTH * columns.values.length;
    text = new byte[columnsEnd + (last ? TAIL : 0)];
    file = new SharedFile(run, name, text, world.hostName(world.rank()).equals(world.hostName(0)));
    writeHeading(unknowns, Range.share(unknowns.count(), world.size(), world.rank()).start());
  }

  /** Collective: ends the run now if the file could not be written to its end. */
  static void requireRoom(Run run, String name, Unknowns unknowns, long steps) {
    run.requireWritable(name);
    run.onFirstRank(
        () -> {
          File file = run.path(name).toAbsolutePath().toFile();
          double needed = (steps + 2.0) * (WIDTH * (unknowns.count() + 1.0) + TAIL);
          double free = (double) (file.exists() ? file : file.getParentFile()).getUsableSpace();
          boolean isDevice = file.exists() && !file.isFile();
          // A free space of 0 is also the answer of file systems that cannot tell.
          if (!isDevice && free > 0 && needed > free) {
            throw CommandException.badInput(
                CFormat.format(
                    "%s would take %.1f GB, but its disk has %.1f GB free; use fewer steps,"
                        + " another --output, or --no-output",
                    name, needed / 1e9, free / 1e9));
          }
        });
  }

  private void writeHeading(Unknowns unknowns, long firstColumn) {
    if (first) {
      FixedWidth.putText(text, 0, WIDTH, "TIME");
    }
    for (int n = 0; n < columns.values.length; n++) {
      FixedWidth.putText(text, columnsStart + n * WIDTH, WIDTH, unknowns.name(firstColumn + n));
    }
    if (last) {
      FixedWidth.putText(text, columnsEnd, COUNT_WIDTH, "num_GMRES_iters");
      FixedWidth.putText(text, columnsEnd + COUNT_WIDTH, COUNT_WIDTH, "num_GMRES_restarts");
      text[text.length - 1] = '\n';
    }
    file.append();
  }

  @Override
  public void add(double time, double[] x, Newton solver) {
    columns.start(x);
    columns.finish();
    if (first) {
      FixedWidth.putReal(text, 0, time);
    }
    double[] values = columns.values;
    for (int n = 0; n < values.length; n++) {
      FixedWidth.putReal(text, columnsStart + n * WIDTH, values[n]);
    }
    if (last) {
      FixedWidth.putCount(text, columnsEnd, COUNT_WIDTH, solver.iterations());
      FixedWidth.putCount(text, columnsEnd + COUNT_WIDTH, COUNT_WIDTH, solver.restarts());
    }
    file.append();
  }

  @Override
  public void close() {
    file.close();
  }
}
