package mpi;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.LongSupplier;
import jmpi.ParallelFile;
import jmpi.ParallelFile.Mode;
import jmpi.ParallelFile.Representation;

/** A file that all ranks of a communicator have open. Its errors are thrown, unless made fatal. */
public final class File extends FileTransfers {
  private static final Map<Mode, Integer> MODE_BITS =
      Map.of(
          Mode.READ, MPI.MODE_RDONLY | MPI.MODE_RDWR,
          Mode.WRITE, MPI.MODE_WRONLY | MPI.MODE_RDWR,
          Mode.CREATE, MPI.MODE_CREATE,
          Mode.CREATE_NEW, MPI.MODE_EXCL,
          Mode.APPEND, MPI.MODE_APPEND,
          Mode.DELETE_ON_CLOSE, MPI.MODE_DELETE_ON_CLOSE);

  private final ParallelFile file;
  private final jmpi.Group members;
  private final int amode;
  private final Info hints;
  private FileView view = new FileView(0, MPI.BYTE, MPI.BYTE, "native");

  /** Collective: opens a file. */
  public File(Comm comm, String filename, int amode) throws MPIException {
    this(comm, filename, amode, MPI.INFO_NULL);
  }

  /** Collective: opens a file. Hints are remembered, and have no effect. */
  public File(Comm comm, String filename, int amode, Info info) throws MPIException {
    this.members = comm.get(comm::members);
    this.amode = amode;
    this.hints = Info.copyOf(info);
    this.file = get(() -> ParallelFile.open(comm.intra(), path(filename), modes(amode)));
  }

  /** Collective. */
  public void close() throws MPIException {
    run(file::closeCollectively);
  }

  public static void delete(String filename) throws MPIException {
    Path path = path(filename);
    var _ =
        MPIException.translate(
            () -> {
              ParallelFile.delete(path);
              return path;
            });
  }

  public static void delete(String filename, Info info) throws MPIException {
    delete(filename);
  }

  /** The length in bytes. */
  public long getSize() throws MPIException {
    return get(file::size);
  }

  /** Collective: cuts or extends the file. */
  public void setSize(long size) throws MPIException {
    run(() -> file.setSize(size));
  }

  /** Collective: extends the file to at least this length. */
  public void preallocate(long size) throws MPIException {
    run(() -> file.preallocate(size));
  }

  public Group getGroup() throws MPIException {
    return new Group(members);
  }

  public int getAMode() throws MPIException {
    return amode;
  }

  public Info getInfo() throws MPIException {
    return Info.copyOf(hints);
  }

  public void setInfo(Info info) throws MPIException {
    hints.update(info);
  }

  /** Collective: sets what this rank sees, stored as native, internal or external32. */
  public void setView(long disp, Datatype etype, Datatype filetype, String datarep)
      throws MPIException {
    long start = disp == MPI.DISPLACEMENT_CURRENT ? getByteOffset(getPositionShared()) : disp;
    run(() -> file.setView(start, etype.layout(), filetype.layout(), representation(datarep)));
    view = new FileView(start, etype, filetype, datarep);
  }

  /** Collective: sets what this rank sees, and hints. */
  public void setView(long disp, Datatype etype, Datatype filetype, String datarep, Info info)
      throws MPIException {
    setView(disp, etype, filetype, datarep);
    setInfo(info);
  }

  public FileView getView() {
    return view;
  }

  /** Moves this rank's pointer, from {@code MPI.SEEK_SET}, {@code SEEK_CUR} or {@code SEEK_END}. */
  public void seek(long offset, int whence) throws MPIException {
    run(() -> file.seek(offset + origin(whence, file::position)));
  }

  public long getPosition() throws MPIException {
    return get(file::position);
  }

  /** Collective: moves the shared pointer. */
  public void seekShared(long offset, int whence) throws MPIException {
    if (whence != MPI.SEEK_SET) {
      // Every rank must read the same origin, so earlier accesses must be over first.
      sync();
    }
    run(() -> file.seekShared(offset + origin(whence, file::sharedPosition)));
  }

  public long getPositionShared() throws MPIException {
    return get(file::sharedPosition);
  }

  /** The byte of the file at which an element of the view starts. */
  public long getByteOffset(long offset) throws MPIException {
    return get(() -> file.byteOffset(offset));
  }

  /** A type's extent in the file, which is its extent in memory. */
  public int getTypeExtent(Datatype type) throws MPIException {
    return type.getExtent();
  }

  /** Collective. */
  public void setAtomicity(boolean atomicity) throws MPIException {
    run(() -> file.setAtomic(atomicity));
  }

  public boolean getAtomicity() throws MPIException {
    return get(file::isAtomic);
  }

  /** Collective: returns when every rank's writes are on the storage device. */
  public void sync() throws MPIException {
    run(file::sync);
  }

  @Override
  ParallelFile file() {
    return file;
  }

  private long origin(int whence, LongSupplier current) throws MPIException {
    return switch (whence) {
      case MPI.SEEK_SET -> 0;
      case MPI.SEEK_CUR -> current.getAsLong();
      case MPI.SEEK_END -> file.endOffset();
      default ->
          throw new MPIException(MPI.ERR_ARG, whence + " is none of MPI.SEEK_SET, _CUR, _END");
    };
  }

  private static Path path(String filename) throws MPIException {
    try {
      return Path.of(filename);
    } catch (InvalidPathException e) {
      throw new MPIException(MPI.ERR_BAD_FILE, "not a file name: " + e.getMessage());
    }
  }

  private static Mode[] modes(int amode) throws MPIException {
    int access = amode & (MPI.MODE_RDONLY | MPI.MODE_WRONLY | MPI.MODE_RDWR);
    boolean creates = (amode & (MPI.MODE_CREATE | MPI.MODE_EXCL)) != 0;
    if (Integer.bitCount(access) != 1 || (creates && access == MPI.MODE_RDONLY)) {
      throw new MPIException(
          MPI.ERR_AMODE,
          "mode " + amode + " needs one of RDONLY, WRONLY and RDWR, and RDONLY creates no file");
    }
    return MODE_BITS.entrySet().stream()
        .filter(mode -> (amode & mode.getValue()) != 0)
        .map(Map.Entry::getKey)
        .sorted()
        .toArray(Mode[]::new);
  }

  private static Representation representation(String datarep) throws MPIException {
    return switch (datarep) {
      case "native", "internal" -> Representation.NATIVE;
      case "external32" -> Representation.EXTERNAL32;
      default ->
          throw new MPIException(
              MPI.ERR_UNSUPPORTED_DATAREP, datarep + " is none of native, internal and external32");
    };
  }
}
