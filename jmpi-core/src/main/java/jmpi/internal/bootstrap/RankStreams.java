package jmpi.internal.bootstrap;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import jmpi.internal.control.FromRank;

/** Gives ranks that are threads the standard streams that they would have as processes. */
final class RankStreams {
  private static final int MAX_PIECE_BYTES = 1 << 16;

  private RankStreams() {}

  static void install() {
    System.setOut(route(System.out, false));
    System.setErr(route(System.err, true));
    System.setIn(new FirstRankInput(System.in));
  }

  private static PrintStream route(PrintStream original, boolean isError) {
    return new PrintStream(new RoutedOutput(original, isError), true, original.charset()) {
      @Override
      public void close() {
        flush(); // The other ranks still need it.
      }
    };
  }

  /** Sends bytes to the agent under the writing rank's name, so that its lines stay whole. */
  private static final class RoutedOutput extends OutputStream {
    private final PrintStream original;
    private final boolean isError;

    RoutedOutput(PrintStream original, boolean isError) {
      this.original = original;
      this.isError = isError;
    }

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      ThreadRank rank = ThreadRank.find().orElse(null);
      if (rank == null || rank.job().ending().isLeaving()) {
        original.write(bytes, offset, length);
        return;
      }
      for (int done = 0; done < length; done += MAX_PIECE_BYTES) {
        int end = offset + done + Math.min(MAX_PIECE_BYTES, length - done);
        byte[] piece = Arrays.copyOfRange(bytes, offset + done, end);
        rank.job().channel().send(new FromRank.Output(isError, piece));
      }
    }
  }

  /** Is at its end for every rank but 0. */
  private static final class FirstRankInput extends FilterInputStream {
    FirstRankInput(InputStream original) {
      super(original);
    }

    private static boolean mayRead() {
      return ThreadRank.find().map(rank -> rank.job().rank() == 0).orElse(true);
    }

    @Override
    public int read() throws IOException {
      return mayRead() ? in.read() : -1;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      return mayRead() ? in.read(bytes, offset, length) : -1;
    }

    @Override
    public int available() throws IOException {
      return mayRead() ? in.available() : 0;
    }

    @Override
    public void close() throws IOException {
      if (mayRead()) {
        in.close();
      }
    }
  }
}
