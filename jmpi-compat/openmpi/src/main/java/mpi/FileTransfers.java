package mpi;

import java.nio.Buffer;
import java.util.function.Consumer;
import jmpi.Data;
import jmpi.ParallelFile;
import org.jspecify.annotations.Nullable;

/** {@link File}'s reads and writes. A split collective does all its work when it begins. */
abstract class FileTransfers extends Guarded {
  private @Nullable Status begun;

  FileTransfers() {
    super(MPI.ERRORS_RETURN, MPI.ERR_FILE);
  }

  abstract ParallelFile file();

  /** Reads at an offset. */
  public Status readAt(long offset, Object buf, int count, Datatype type) throws MPIException {
    return new Status(get(() -> file().readAt(offset, type.view(buf, count))));
  }

  /** Writes at an offset. */
  public Status writeAt(long offset, Object buf, int count, Datatype type) throws MPIException {
    return written(buf, count, type, data -> file().writeAt(offset, data));
  }

  /** Starts {@code readAt}. */
  public Request iReadAt(long offset, Object buf, int count, Datatype type) throws MPIException {
    return start(() -> file().startReadAt(offset, type.view(buf, count)));
  }

  /** Starts {@code writeAt}. */
  public Request iWriteAt(long offset, Object buf, int count, Datatype type) throws MPIException {
    return start(() -> file().startWriteAt(offset, type.view(buf, count)));
  }

  /** Reads at an offset, collectively. */
  public Status readAtAll(long offset, Object buf, int count, Datatype type) throws MPIException {
    return new Status(get(() -> file().readAtAll(offset, type.view(buf, count))));
  }

  /** Writes at an offset, collectively. */
  public Status writeAtAll(long offset, Object buf, int count, Datatype type) throws MPIException {
    return written(buf, count, type, data -> file().writeAtAll(offset, data));
  }

  /** Starts {@code readAtAll}. */
  public Request iReadAtAll(long offset, Object buf, int count, Datatype type) throws MPIException {
    return iReadAt(offset, buf, count, type);
  }

  /** Begins {@code readAtAll}. */
  public void readAtAllBegin(long offset, Object buf, int count, Datatype type)
      throws MPIException {
    begun = readAtAll(offset, buf, count, type);
  }

  /** Ends {@code readAtAll}. */
  public Status readAtAllEnd(Object buf) throws MPIException {
    return end();
  }

  /** Starts {@code writeAtAll}. */
  public Request iWriteAtAll(long offset, Object buf, int count, Datatype type)
      throws MPIException {
    return iWriteAt(offset, buf, count, type);
  }

  /** Begins {@code writeAtAll}. */
  public void writeAtAllBegin(long offset, Object buf, int count, Datatype type)
      throws MPIException {
    begun = writeAtAll(offset, buf, count, type);
  }

  /** Ends {@code writeAtAll}. */
  public Status writeAtAllEnd(Object buf) throws MPIException {
    return end();
  }

  /** Reads at this rank's pointer. */
  public Status read(Object buf, int count, Datatype type) throws MPIException {
    return new Status(get(() -> file().read(type.view(buf, count))));
  }

  /** Writes at this rank's pointer. */
  public Status write(Object buf, int count, Datatype type) throws MPIException {
    return written(buf, count, type, data -> file().write(data));
  }

  /** Starts {@code read}. */
  public Request iRead(Object buf, int count, Datatype type) throws MPIException {
    return start(() -> file().startRead(type.view(buf, count)));
  }

  /** Starts {@code write}. */
  public Request iWrite(Object buf, int count, Datatype type) throws MPIException {
    return start(() -> file().startWrite(type.view(buf, count)));
  }

  /** Reads at this rank's pointer, collectively. */
  public Status readAll(Object buf, int count, Datatype type) throws MPIException {
    return new Status(get(() -> file().readAll(type.view(buf, count))));
  }

  /** Writes at this rank's pointer, collectively. */
  public Status writeAll(Object buf, int count, Datatype type) throws MPIException {
    return written(buf, count, type, data -> file().writeAll(data));
  }

  /** Starts {@code readAll}. */
  public Request iReadAll(Object buf, int count, Datatype type) throws MPIException {
    return iRead(buf, count, type);
  }

  /** Begins {@code readAll}. */
  public void readAllBegin(Object buf, int count, Datatype type) throws MPIException {
    begun = readAll(buf, count, type);
  }

  /** Ends {@code readAll}. */
  public Status readAllEnd(Object buf) throws MPIException {
    return end();
  }

  /** Starts {@code writeAll}. */
  public Request iWriteAll(Object buf, int count, Datatype type) throws MPIException {
    return iWrite(buf, count, type);
  }

  /** Begins {@code writeAll}. */
  public void writeAllBegin(Object buf, int count, Datatype type) throws MPIException {
    begun = writeAll(buf, count, type);
  }

  /** Ends {@code writeAll}. */
  public Status writeAllEnd(Object buf) throws MPIException {
    return end();
  }

  /** Reads at the shared pointer. */
  public Status readShared(Object buf, int count, Datatype type) throws MPIException {
    return new Status(get(() -> file().readShared(type.view(buf, count))));
  }

  /** Writes at the shared pointer. */
  public Status writeShared(Object buf, int count, Datatype type) throws MPIException {
    return written(buf, count, type, data -> file().writeShared(data));
  }

  /** Starts {@code readShared}. */
  public Request iReadShared(Object buf, int count, Datatype type) throws MPIException {
    return start(() -> file().startReadShared(type.view(buf, count)));
  }

  /** Starts {@code writeShared}. */
  public Request iWriteShared(Object buf, int count, Datatype type) throws MPIException {
    return start(() -> file().startWriteShared(type.view(buf, count)));
  }

  /** Reads at the shared pointer, in rank order. */
  public Status readOrdered(Object buf, int count, Datatype type) throws MPIException {
    return new Status(get(() -> file().readOrdered(type.view(buf, count))));
  }

  /** Writes at the shared pointer, in rank order. */
  public Status writeOrdered(Object buf, int count, Datatype type) throws MPIException {
    return written(buf, count, type, data -> file().writeOrdered(data));
  }

  /** Begins {@code readOrdered}. */
  public void readOrderedBegin(Object buf, int count, Datatype type) throws MPIException {
    begun = readOrdered(buf, count, type);
  }

  /** Ends {@code readOrdered}. */
  public Status readOrderedEnd(Object buf) throws MPIException {
    return end();
  }

  /** Begins {@code writeOrdered}. */
  public void writeOrderedBegin(Object buf, int count, Datatype type) throws MPIException {
    begun = writeOrdered(buf, count, type);
  }

  /** Ends {@code writeOrdered}. */
  public Status writeOrderedEnd(Object buf) throws MPIException {
    return end();
  }

  // Open MPI's signatures, which compiled programs link to.

  public Request iReadAt(long offset, Buffer buf, int count, Datatype type) throws MPIException {
    return iReadAt(offset, (Object) buf, count, type);
  }

  public Request iWriteAt(long offset, Buffer buf, int count, Datatype type) throws MPIException {
    return iWriteAt(offset, (Object) buf, count, type);
  }

  public Request iReadAtAll(long offset, Buffer buf, int count, Datatype type) throws MPIException {
    return iReadAtAll(offset, (Object) buf, count, type);
  }

  public Request iWriteAtAll(long offset, Buffer buf, int count, Datatype type)
      throws MPIException {
    return iWriteAtAll(offset, (Object) buf, count, type);
  }

  public Request iRead(Buffer buf, int count, Datatype type) throws MPIException {
    return iRead((Object) buf, count, type);
  }

  public Request iWrite(Buffer buf, int count, Datatype type) throws MPIException {
    return iWrite((Object) buf, count, type);
  }

  public Request iReadAll(Buffer buf, int count, Datatype type) throws MPIException {
    return iReadAll((Object) buf, count, type);
  }

  public Request iWriteAll(Buffer buf, int count, Datatype type) throws MPIException {
    return iWriteAll((Object) buf, count, type);
  }

  public Request iReadShared(Buffer buf, int count, Datatype type) throws MPIException {
    return iReadShared((Object) buf, count, type);
  }

  public Request iWriteShared(Buffer buf, int count, Datatype type) throws MPIException {
    return iWriteShared((Object) buf, count, type);
  }

  private Status written(Object buf, int count, Datatype type, Consumer<Data> write)
      throws MPIException {
    Data data = get(() -> type.view(buf, count));
    run(() -> write.accept(data));
    return new Status(data.byteSize());
  }

  private Status end() throws MPIException {
    Status status = begun;
    if (status == null) {
      throw handler.handle(new MPIException(MPI.ERR_OTHER, "no split collective was begun"));
    }
    begun = null;
    return status;
  }
}
