package jmpi.internal.observe;

import jmpi.Data;
import jmpi.Datatype;
import jmpi.ParallelFile;
import jmpi.Request;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.UserCall.Form;
import jmpi.internal.observe.UserCall.Kind;

/** Shows a file's calls to the observers, but for those that only tell what the rank knows. */
public final class ObservedFile implements ParallelFile {
  private final Observation observation;
  private final Scope scope;
  private final ParallelFile plain;

  ObservedFile(Observation observation, Scope scope, ParallelFile plain) {
    this.observation = observation;
    this.scope = scope;
    this.plain = plain;
  }

  @Override
  public long byteOffset(long offset) {
    return plain.byteOffset(offset);
  }

  @Override
  public long position() {
    return plain.position();
  }

  @Override
  public boolean isAtomic() {
    return plain.isAtomic();
  }

  @Override
  public long endOffset() {
    try (UserCall call = begin(Kind.OTHER, "ParallelFile.endOffset")) {
      return call.returns(plain.endOffset());
    }
  }

  @Override
  public long size() {
    try (UserCall call = begin(Kind.OTHER, "ParallelFile.size")) {
      return call.returns(plain.size());
    }
  }

  @Override
  public void seek(long offset) {
    try (UserCall call = begin(Kind.OTHER, "ParallelFile.seek")) {
      plain.seek(offset);
      call.returns();
    }
  }

  @Override
  public long sharedPosition() {
    try (UserCall call = begin(Kind.OTHER, "ParallelFile.sharedPosition")) {
      return call.returns(plain.sharedPosition());
    }
  }

  @Override
  public void closeCollectively() {
    try (UserCall call = begin(Kind.OTHER, "ParallelFile.closeCollectively")) {
      plain.closeCollectively();
      call.returns();
    }
  }

  @Override
  public void close() {
    try (UserCall call = begin(Kind.OTHER, "ParallelFile.close")) {
      plain.close();
      call.returns();
    }
  }

  @Override
  public void setView(
      long displacement, Datatype element, Datatype layout, Representation representation) {
    try (UserCall call = begin(Kind.JOINT, "ParallelFile.setView")) {
      plain.setView(displacement, element, layout, representation);
      call.returns();
    }
  }

  @Override
  public void setSize(long bytes) {
    try (UserCall call = begin(Kind.JOINT, "ParallelFile.setSize")) {
      plain.setSize(bytes);
      call.returns();
    }
  }

  @Override
  public void preallocate(long bytes) {
    try (UserCall call = begin(Kind.JOINT, "ParallelFile.preallocate")) {
      plain.preallocate(bytes);
      call.returns();
    }
  }

  @Override
  public void seekShared(long offset) {
    try (UserCall call = begin(Kind.JOINT, "ParallelFile.seekShared")) {
      plain.seekShared(offset);
      call.returns();
    }
  }

  @Override
  public void setAtomic(boolean atomic) {
    try (UserCall call = begin(Kind.JOINT, "ParallelFile.setAtomic")) {
      plain.setAtomic(atomic);
      call.returns();
    }
  }

  @Override
  public void sync() {
    try (UserCall call = begin(Kind.JOINT, "ParallelFile.sync")) {
      plain.sync();
      call.returns();
    }
  }

  @Override
  public long readAt(long offset, Data into) {
    try (UserCall call = reading(Kind.OTHER, Form.BLOCKING, "ParallelFile.readAt", into)) {
      return call.returns(plain.readAt(offset, into));
    }
  }

  @Override
  public void writeAt(long offset, Data data) {
    try (UserCall call = writing(Kind.OTHER, Form.BLOCKING, "ParallelFile.writeAt", data)) {
      plain.writeAt(offset, data);
      call.returns();
    }
  }

  @Override
  public Request startReadAt(long offset, Data into) {
    try (UserCall call = reading(Kind.OTHER, Form.STARTED, "ParallelFile.startReadAt", into)) {
      return observation.decorate(call.returns(plain.startReadAt(offset, into)));
    }
  }

  @Override
  public Request startWriteAt(long offset, Data data) {
    try (UserCall call = writing(Kind.OTHER, Form.STARTED, "ParallelFile.startWriteAt", data)) {
      return observation.decorate(call.returns(plain.startWriteAt(offset, data)));
    }
  }

  @Override
  public long readAtAll(long offset, Data into) {
    try (UserCall call = reading(Kind.JOINT, Form.BLOCKING, "ParallelFile.readAtAll", into)) {
      return call.returns(plain.readAtAll(offset, into));
    }
  }

  @Override
  public void writeAtAll(long offset, Data data) {
    try (UserCall call = writing(Kind.JOINT, Form.BLOCKING, "ParallelFile.writeAtAll", data)) {
      plain.writeAtAll(offset, data);
      call.returns();
    }
  }

  @Override
  public long read(Data into) {
    try (UserCall call = reading(Kind.OTHER, Form.BLOCKING, "ParallelFile.read", into)) {
      return call.returns(plain.read(into));
    }
  }

  @Override
  public void write(Data data) {
    try (UserCall call = writing(Kind.OTHER, Form.BLOCKING, "ParallelFile.write", data)) {
      plain.write(data);
      call.returns();
    }
  }

  @Override
  public Request startRead(Data into) {
    try (UserCall call = reading(Kind.OTHER, Form.STARTED, "ParallelFile.startRead", into)) {
      return observation.decorate(call.returns(plain.startRead(into)));
    }
  }

  @Override
  public Request startWrite(Data data) {
    try (UserCall call = writing(Kind.OTHER, Form.STARTED, "ParallelFile.startWrite", data)) {
      return observation.decorate(call.returns(plain.startWrite(data)));
    }
  }

  @Override
  public long readAll(Data into) {
    try (UserCall call = reading(Kind.JOINT, Form.BLOCKING, "ParallelFile.readAll", into)) {
      return call.returns(plain.readAll(into));
    }
  }

  @Override
  public void writeAll(Data data) {
    try (UserCall call = writing(Kind.JOINT, Form.BLOCKING, "ParallelFile.writeAll", data)) {
      plain.writeAll(data);
      call.returns();
    }
  }

  @Override
  public long readShared(Data into) {
    try (UserCall call = reading(Kind.OTHER, Form.BLOCKING, "ParallelFile.readShared", into)) {
      return call.returns(plain.readShared(into));
    }
  }

  @Override
  public void writeShared(Data data) {
    try (UserCall call = writing(Kind.OTHER, Form.BLOCKING, "ParallelFile.writeShared", data)) {
      plain.writeShared(data);
      call.returns();
    }
  }

  @Override
  public Request startReadShared(Data into) {
    try (UserCall call = reading(Kind.OTHER, Form.STARTED, "ParallelFile.startReadShared", into)) {
      return observation.decorate(call.returns(plain.startReadShared(into)));
    }
  }

  @Override
  public Request startWriteShared(Data data) {
    try (UserCall call = writing(Kind.OTHER, Form.STARTED, "ParallelFile.startWriteShared", data)) {
      return observation.decorate(call.returns(plain.startWriteShared(data)));
    }
  }

  @Override
  public long readOrdered(Data into) {
    try (UserCall call = reading(Kind.JOINT, Form.BLOCKING, "ParallelFile.readOrdered", into)) {
      return call.returns(plain.readOrdered(into));
    }
  }

  @Override
  public void writeOrdered(Data data) {
    try (UserCall call = writing(Kind.JOINT, Form.BLOCKING, "ParallelFile.writeOrdered", data)) {
      plain.writeOrdered(data);
      call.returns();
    }
  }

  private UserCall begin(Kind kind, String name) {
    return observation.call(scope, kind, Form.BLOCKING, name).of(plain).begin();
  }

  private UserCall reading(Kind kind, Form form, String name, Data into) {
    return observation.call(scope, kind, form, name).of(plain).moving(Data.empty(), into).begin();
  }

  private UserCall writing(Kind kind, Form form, String name, Data data) {
    return observation.call(scope, kind, form, name).of(plain).moving(data, Data.empty()).begin();
  }
}
