package mpi;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The values that a program hangs on a communicator, a window or a datatype. */
final class Attributes {
  /** Keys below this are predefined. */
  private static final int FIRST_KEY = 16;

  private static final AtomicInteger NEXT_KEY = new AtomicInteger(FIRST_KEY);
  private static final Set<Integer> KEYS = ConcurrentHashMap.newKeySet();

  private final Map<Integer, @Nullable Object> values =
      Collections.synchronizedMap(new HashMap<>());

  static int createKey() {
    int key = NEXT_KEY.getAndIncrement();
    KEYS.add(key);
    return key;
  }

  static void freeKey(int key) throws MPIException {
    if (!KEYS.remove(key)) {
      throw unknown(key);
    }
  }

  void predefine(Map<Integer, Object> predefined) {
    values.putAll(predefined);
  }

  void copyFrom(Attributes other) {
    values.putAll(other.values);
  }

  Optional<Object> find(int key) throws MPIException {
    if (key < 0 || key >= FIRST_KEY) {
      requireUsersKey(key);
    }
    return Optional.ofNullable(copyOf(values.get(key)));
  }

  void set(int key, @Nullable Object value) throws MPIException {
    requireUsersKey(key);
    values.put(key, copyOf(value));
  }

  void delete(int key) throws MPIException {
    requireUsersKey(key);
    values.remove(key);
  }

  /**
   * Open MPI keeps a value serialised, so a later change to the object does not reach the
   * attribute. One that it would refuse is kept as it is.
   */
  private static @Nullable Object copyOf(@Nullable Object value) throws MPIException {
    if (!(value instanceof Serializable) || value instanceof Integer || value instanceof Boolean) {
      return value;
    }
    try {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(value);
      }
      return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    } catch (NotSerializableException e) {
      return value;
    } catch (IOException | ClassNotFoundException e) {
      throw new MPIException(MPI.ERR_ARG, "cannot copy the attribute's value: " + e);
    }
  }

  /** A freed key lives on while it has a value. */
  private void requireUsersKey(int key) throws MPIException {
    if (key < FIRST_KEY || !(KEYS.contains(key) || values.containsKey(key))) {
      throw unknown(key);
    }
  }

  private static MPIException unknown(int key) {
    return new MPIException(MPI.ERR_KEYVAL, key + " is no key from createKeyval, or was freed");
  }
}
