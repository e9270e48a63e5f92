package mpi;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Java serialisation for {@code MPI.OBJECT}. The bytes come only from ranks of the job, which have
 * proved that they know its secret. They are read under limits all the same, and under the JVM's
 * own {@code jdk.serialFilter}.
 */
final class Serialization {
  private static final String DEPTH_PROPERTY = "jmpi.object.depth";
  private static final int MAX_DEPTH = Integer.getInteger(DEPTH_PROPERTY, 500);

  /** Hash tables ask for arrays longer than what they hold, so allow a margin over the bytes. */
  private static final long ELEMENTS_PER_BYTE = 8;

  private static final long ELEMENTS_ALWAYS_ALLOWED = 1 << 20;

  private Serialization() {}

  static byte[] write(Object[] objects) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(objects);
    } catch (IOException e) {
      throw new MPIException("cannot send as MPI.OBJECT: " + e, e);
    }
    return bytes.toByteArray();
  }

  static Object[] read(byte[] bytes, int offset, int length) {
    Limits limits = new Limits(Math.max(ELEMENTS_ALWAYS_ALLOWED, ELEMENTS_PER_BYTE * length));
    try (ObjectInputStream in = new Input(new ByteArrayInputStream(bytes, offset, length))) {
      in.setObjectInputFilter(ObjectInputFilter.merge(limits, in.getObjectInputFilter()));
      return (Object[]) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      Object cause =
          e instanceof InvalidClassException && limits.passed != null ? limits.passed : e;
      throw new MPIException("cannot receive as MPI.OBJECT: " + cause, e);
    }
  }

  private static final class Limits implements ObjectInputFilter {
    private final long maxArrayLength;
    @Nullable String passed;

    Limits(long maxArrayLength) {
      this.maxArrayLength = maxArrayLength;
    }

    @Override
    public Status checkInput(FilterInfo info) {
      if (info.depth() > MAX_DEPTH) {
        passed =
            "objects are nested over " + MAX_DEPTH + " deep; -D" + DEPTH_PROPERTY + " sets that";
      } else if (info.arrayLength() > maxArrayLength) {
        passed =
            "an array of " + info.arrayLength() + " elements is longer than its message allows";
      }
      return passed == null ? Status.UNDECIDED : Status.REJECTED;
    }
  }

  /**
   * Finds the program's classes, whose loader may be a child of this one's, as for source files.
   */
  private static final class Input extends ObjectInputStream {
    Input(ByteArrayInputStream bytes) throws IOException {
      super(bytes);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass description)
        throws IOException, ClassNotFoundException {
      try {
        return super.resolveClass(description);
      } catch (ClassNotFoundException missing) {
        for (ClassLoader loader : callersLoaders()) {
          try {
            return Class.forName(description.getName(), false, loader);
          } catch (ClassNotFoundException e) {
            missing.addSuppressed(e);
          }
        }
        throw missing;
      }
    }

    private static List<ClassLoader> callersLoaders() {
      List<ClassLoader> loaders = new ArrayList<>();
      loaders.add(Thread.currentThread().getContextClassLoader());
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
          .forEach(frame -> loaders.add(frame.getDeclaringClass().getClassLoader()));
      return loaders.stream().distinct().toList();
    }
  }
}
