package jmpi;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;
import jmpi.internal.file.OpenFile;
import jmpi.internal.file.TextLines;
import jmpi.internal.observe.ObservedFile;

/**
 * A file that all ranks of a communicator have open, as in MPI-IO. Each sees it through its own
 * view, at first as plain bytes. Offsets and positions count the view's elements; sizes count
 * bytes.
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

  /**
   * {@code MPI_File_open}, collective: opens a file that every rank can reach, with the same modes
   * on each.
   */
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

  /** {@code MPI_File_delete}: deletes a file. Not collective. */
  static void delete(Path path) {
    OpenFile.delete(path);
  }

  /**
   * {@code MPI_File_set_view}, collective: sets a view whose primitives are stored as in memory.
   */
  default void setView(long displacement, Datatype element, Datatype layout) {
    setView(displacement, element, layout, Representation.NATIVE);
  }

  /**
   * {@code MPI_File_set_view}, collective: from now on this rank sees the elements that {@code
   * layout} picks out when it is repeated without end from the byte {@code displacement}. Both
   * pointers go to 0.
   */
  void setView(long displacement, Datatype element, Datatype layout, Representation representation);

  /**
   * {@code MPI_File_get_byte_offset}: the byte of the file at which an element of the view starts.
   */
  long byteOffset(long offset);

  /** The offset of the view's first element that starts past the file's last byte. */
  long endOffset();

  /** {@code MPI_File_get_size}: the file's length in bytes. */
  long size();

  /** {@code MPI_File_set_size}, collective: cuts or extends the file. */
  void setSize(long bytes);

  /**
   * {@code MPI_File_preallocate}, collective: extends the file to at least this length, with zeros
   * that take up real space.
   */
  void preallocate(long bytes);

  /** {@code MPI_File_read_at}: reads at an offset. */
  long readAt(long offset, Data into);

  /** {@code MPI_File_write_at}: writes at an offset. */
  void writeAt(long offset, Data data);

  /** {@code MPI_File_read_at_all}, collective: reads at each rank's own offset. */
  long readAtAll(long offset, Data into);

  /**
   * {@code MPI_File_write_at_all}, collective: writes at each rank's own offset, joining
   * interleaved pieces to large writes.
   */
  void writeAtAll(long offset, Data data);

  /** {@code MPI_File_iread_at}: starts to read at an offset. */
  Request startReadAt(long offset, Data into);

  /** {@code MPI_File_iwrite_at}: starts to write at an offset. */
  Request startWriteAt(long offset, Data data);

  /**
   * {@code MPI_File_get_position}: the individual file pointer. Each access at it moves it on by
   * the elements asked for.
   */
  long position();

  /** {@code MPI_File_seek}: moves the individual file pointer. */
  void seek(long offset);

  /** {@code MPI_File_read}: reads at the individual file pointer. */
  long read(Data into);

  /** {@code MPI_File_write}: writes at the individual file pointer. */
  void write(Data data);

  /** {@code MPI_File_read_all}, collective: reads at each rank's individual file pointer. */
  long readAll(Data into);

  /**
   * {@code MPI_File_write_all}, collective: writes at each rank's individual file pointer, joining
   * interleaved pieces to large writes.
   */
  void writeAll(Data data);

  /**
   * {@code MPI_File_iread}: starts to read at the individual file pointer, which moves on at once.
   */
  Request startRead(Data into);

  /**
   * {@code MPI_File_iwrite}: starts to write at the individual file pointer, which moves on at
   * once.
   */
  Request startWrite(Data data);

  /**
   * {@code MPI_File_get_position_shared}: the shared file pointer. Accesses at it throw while the
   * ranks' views differ.
   */
  long sharedPosition();

  /**
   * {@code MPI_File_seek_shared}, collective: moves the shared pointer, to the same offset on every
   * rank.
   */
  void seekShared(long offset);

  /**
   * {@code MPI_File_read_shared}: reads at the shared pointer, in turn with whichever ranks do the
   * same.
   */
  long readShared(Data into);

  /**
   * {@code MPI_File_write_shared}: writes at the shared pointer, in turn with whichever ranks do
   * the same.
   */
  void writeShared(Data data);

  /** {@code MPI_File_read_ordered}, collective: reads at the shared pointer, in rank order. */
  long readOrdered(Data into);

  /** {@code MPI_File_write_ordered}, collective: writes at the shared pointer, in rank order. */
  void writeOrdered(Data data);

  /**
   * {@code MPI_File_iread_shared}: takes this rank's turn at the shared pointer, and starts to read
   * there.
   */
  Request startReadShared(Data into);

  /**
   * {@code MPI_File_iwrite_shared}: takes this rank's turn at the shared pointer, and starts to
   * write there.
   */
  Request startWriteShared(Data data);

  /**
   * {@code MPI_File_set_atomicity}, collective: sets whether each access happens as a whole, before
   * or after any other rank's.
   */
  void setAtomic(boolean atomic);

  /** {@code MPI_File_get_atomicity}: whether accesses are atomic; at first they are not. */
  boolean isAtomic();

  /**
   * {@code MPI_File_sync}, collective: returns when every rank's writes are on the storage device.
   * Throws on every rank if a nonblocking write has failed on any since the last sync.
   */
  void sync();

  /**
   * {@code MPI_File_close}, collective: like {@link #close}, but it always waits, and takes no
   * closed file.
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
