package mpi;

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
    return Optional.ofNullable(values.get(key));
  }

  void set(int key, @Nullable Object value) throws MPIException {
    requireUsersKey(key);
    values.put(key, value);
  }

  void delete(int key) throws MPIException {
    requireUsersKey(key);
    values.remove(key);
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
