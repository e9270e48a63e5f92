package mpi;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hints, as keys with values. */
@SuppressWarnings("AvoidCommonTypeNames") // The name is Open MPI's.
public final class Info implements Freeable, Cloneable {
  private @Nullable Map<String, String> entries;

  /** No hints yet. */
  public Info() throws MPIException {
    this(new LinkedHashMap<>());
  }

  private Info(@Nullable Map<String, String> entries) {
    this.entries = entries;
  }

  static Info empty() {
    return new Info(new LinkedHashMap<>());
  }

  static Info none() {
    return new Info(null);
  }

  /** A copy, where a null info counts as empty. */
  static Info copyOf(@Nullable Info info) {
    return info == null || info.entries == null
        ? empty()
        : new Info(new LinkedHashMap<>(info.entries));
  }

  public void set(String key, String value) throws MPIException {
    if (value.isEmpty() || value.length() >= MPI.MAX_INFO_VAL) {
      throw new MPIException(MPI.ERR_INFO_VALUE, lengthError("value", value, MPI.MAX_INFO_VAL));
    }
    entries().put(checked(key), value);
  }

  /** A key's value, or null. */
  public @Nullable String get(String key) throws MPIException {
    return entries().get(checked(key));
  }

  public void delete(String key) throws MPIException {
    if (entries().remove(checked(key)) == null) {
      throw new MPIException(MPI.ERR_INFO_NOKEY, "the info has no key " + key);
    }
  }

  public int size() throws MPIException {
    return entries().size();
  }

  /** The keys are in the order in which they were set. */
  public String getKey(int i) throws MPIException {
    if (i < 0 || i >= size()) {
      throw new MPIException(MPI.ERR_ARG, "no key number " + i + " among " + size());
    }
    return List.copyOf(entries().keySet()).get(i);
  }

  public Info dup() throws MPIException {
    return new Info(new LinkedHashMap<>(entries()));
  }

  @Override
  public Info clone() {
    return copyOf(this);
  }

  @Override
  public void free() throws MPIException {
    entries = null;
  }

  public boolean isNull() {
    return entries == null;
  }

  /** Takes over the entries of another info. */
  void update(@Nullable Info other) throws MPIException {
    entries().putAll(copyOf(other).entries());
  }

  Map<String, String> entries() throws MPIException {
    if (entries == null) {
      throw new MPIException(MPI.ERR_INFO, "the info is null, or was freed");
    }
    return entries;
  }

  private static String checked(String key) throws MPIException {
    if (key.isEmpty() || key.length() >= MPI.MAX_INFO_KEY) {
      throw new MPIException(MPI.ERR_INFO_KEY, lengthError("key", key, MPI.MAX_INFO_KEY));
    }
    return key;
  }

  private static String lengthError(String what, String text, int limit) {
    return "an info " + what + " has 1 to " + (limit - 1) + " characters, not " + text.length();
  }
}
