package jmpi;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;
import jmpi.internal.file.OpenFile;
import jmpi.internal.file.TextLines;
import jmpi.internal.observe.ObservedFile;

/**
 * A file that all ranks of a communicator have open. Each sees it through its own view, at first as
 * plain bytes. Offsets and positions count the view's elements; sizes count bytes.
 *
 * <p>A read returns the bytes that it got, which are fewer than asked for only at the end of the
 * file. A request's status tells the same. Errors of the file system are of the kind {@link
 * MpiException.Kind#IO}, with the {@code IOException} as their cause on the rank that met it.
 */
public sealed interface ParallelFile extends AutoCloseable permits OpenFile, ObservedFile {
  /** How a file is opened. */
  enum Mode {
    /** For reading, which is also what no mode at all means. */
    READ,
    /** For writing. What the file holds stays. */
    WRITE,
    /** Makes the file if there is none. */
    CREATE,
    /** Makes the file, and fails if there is one. */
    CREATE_NEW,
    /** Starts all pointers at the end of the file. */
    APPEND,
    /** Deletes the file once every rank has closed it. */
    DELETE_ON_CLOSE
  }

  /** How primitives are stored. */
  enum Representation {
    /** As in this machine's memory. */
    NATIVE,
    /** Big-endian, as on any machine and in any MPI. Each primitive keeps its Java size. */
    EXTERNAL32
  }

  /** Collective: opens a file that every rank can reach, with the same modes on each. */
  static ParallelFile open(Communicator communicator, Path path, Mode... modes) {
    return OpenFile.open(communicator, path, modes);
  }

  /**
   * Collective: this rank's share of the lines of a UTF-8 text file that every rank can reach. The
   * ranks' shares, in rank order, are the file's lines, each exactly once. A line ends with LF,
   * CRLF or CR, and belongs to the rank in whose even share of the bytes it starts.
   *
   * <p>A byte order mark is dropped, and selects UTF-16 or UTF-32 where it says so. If one rank
   * cannot open the file, the call throws on all. The stream reads as it goes, so a share need not
   * fit in memory; close it unless you read it to its end.
   */
  static Stream<String> lines(Communicator communicator, Path path) {
    return lines(communicator, path, StandardCharsets.UTF_8);
  }

  /** As {@link #lines(Communicator, Path)}, with the charset of a file that has no such mark. */
  static Stream<String> lines(Communicator communicator, Path path, Charset charset) {
    return TextLines.of(communicator, path, charset);
  }

  /** Deletes a file. Not collective. */
  static void delete(Path path) {
    OpenFile.delete(path);
  }

  /** Collective: sets a view whose primitives are stored as in memory. */
  default void setView(long displacement, Datatype element, Datatype layout) {
    setView(displacement, element, layout, Representation.NATIVE);
  }

  /**
   * Collective: from now on this rank sees the elements that {@code layout} picks out when it is
   * repeated without end from the byte {@code displacement}. Both pointers go to 0.
   */
  void setView(long displacement, Datatype element, Datatype layout, Representation representation);

  /** The byte of the file at which an element of the view starts. */
  long byteOffset(long offset);

  /** The offset of the view's first element that starts past the file's last byte. */
  long endOffset();

  /** The file's length in bytes. */
  long size();

  /** Collective: cuts or extends the file. */
  void setSize(long bytes);

  /** Collective: extends the file to at least this length, with zeros that take up real space. */
  void preallocate(long bytes);

  /** Reads at an offset. */
  long readAt(long offset, Data into);

  /** Writes at an offset. */
  void writeAt(long offset, Data data);

  /** Collective: reads at each rank's own offset. */
  long readAtAll(long offset, Data into);

  /** Collective: writes at each rank's own offset, joining interleaved pieces to large writes. */
  void writeAtAll(long offset, Data data);

  /** Starts to read at an offset. */
  Request startReadAt(long offset, Data into);

  /** Starts to write at an offset. */
  Request startWriteAt(long offset, Data data);

  /** This rank's own pointer. Each access at it moves it on by the elements asked for. */
  long position();

  /** Moves this rank's own pointer. */
  void seek(long offset);

  /** Reads at this rank's own pointer. */
  long read(Data into);

  /** Writes at this rank's own pointer. */
  void write(Data data);

  /** Collective: reads at each rank's own pointer. */
  long readAll(Data into);

  /** Collective: writes at each rank's own pointer, joining interleaved pieces to large writes. */
  void writeAll(Data data);

  /** Starts to read at this rank's own pointer, which moves on at once. */
  Request startRead(Data into);

  /** Starts to write at this rank's own pointer, which moves on at once. */
  Request startWrite(Data data);

  /** The pointer that all ranks share. Accesses at it throw while the ranks' views differ. */
  long sharedPosition();

  /** Collective: moves the shared pointer, to the same offset on every rank. */
  void seekShared(long offset);

  /** Reads at the shared pointer, in turn with whichever ranks do the same. */
  long readShared(Data into);

  /** Writes at the shared pointer, in turn with whichever ranks do the same. */
  void writeShared(Data data);

  /** Collective: reads at the shared pointer, in rank order. */
  long readOrdered(Data into);

  /** Collective: writes at the shared pointer, in rank order. */
  void writeOrdered(Data data);

  /** Takes this rank's turn at the shared pointer, and starts to read there. */
  Request startReadShared(Data into);

  /** Takes this rank's turn at the shared pointer, and starts to write there. */
  Request startWriteShared(Data data);

  /** Collective: sets whether each access happens as a whole, before or after any other rank's. */
  void setAtomic(boolean atomic);

  /** Whether accesses are atomic; at first they are not. */
  boolean isAtomic();

  /**
   * Collective: returns when every rank's writes are on the storage device. Throws on every rank if
   * a nonblocking write has failed on any since the last sync.
   */
  void sync();

  /**
   * Collective: MPI's close. Like {@link #close}, but it always waits, and takes no closed file.
   */
  void closeCollectively();

  /**
   * Collective: finishes this rank's accesses, and waits until every rank has closed the file.
   * Throws on every rank if a nonblocking write has failed on any since the last sync.
   *
   * <p>Like {@link Window#close}, it does not wait for the others while an exception leaves the
   * block. {@link Mpi#close} finishes the accesses to a file that is still open.
   */
  @Override
  void close();
}
