package jmpi.internal.codec;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import jmpi.Codec;
import jmpi.MpiException;
import jmpi.MpiException.Kind;

/** Java serialisation, under a filter for which an undecided class is a rejected one. */
public final class SerialCodec<T> implements Codec<T> {
  private final Class<T> type;
  private final ObjectInputFilter filter;

  public SerialCodec(Class<T> type, ObjectInputFilter filter) {
    this.type = type;
    this.filter = ObjectInputFilter.rejectUndecidedClass(filter);
  }

  @Override
  public byte[] encode(T value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new MpiException(Kind.TYPE, "cannot serialise a " + type.getName() + ": " + e, e);
    }
    return bytes.toByteArray();
  }

  @Override
  public T decode(byte[] bytes) {
    try (ObjectInputStream in = new Reader(bytes)) {
      in.setObjectInputFilter(filter);
      return type.cast(in.readObject());
    } catch (IOException | ClassNotFoundException | ClassCastException e) {
      throw new MpiException(
          Kind.TYPE, "the message is no allowed " + type.getName() + ": " + e, e);
    }
  }

  /** Finds classes through the caller's loader, which the library's own may not see. */
  private static final class Reader extends ObjectInputStream {
    Reader(byte[] bytes) throws IOException {
      super(new ByteArrayInputStream(bytes));
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass wanted)
        throws IOException, ClassNotFoundException {
      try {
        return Class.forName(
            wanted.getName(), false, Thread.currentThread().getContextClassLoader());
      } catch (ClassNotFoundException e) {
        return super.resolveClass(wanted);
      }
    }
  }
}
