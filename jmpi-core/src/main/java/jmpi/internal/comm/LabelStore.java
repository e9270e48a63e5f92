package jmpi.internal.comm;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import jmpi.Attribute;
import jmpi.Labels;
import jmpi.internal.messaging.Scope;
import org.jspecify.annotations.Nullable;

/** A communicator's name, attributes and hints. Users' callbacks run outside its lock. */
public final class LabelStore implements Labels {
  private record Value<T>(Attribute<T> key, T value) {
    void discard() {
      key.discard(value);
    }

    void copyTo(LabelStore target) {
      key.copy(value).ifPresent(copy -> target.set(key, copy));
    }
  }

  private final Scope scope;
  private final SequencedMap<Attribute<?>, Value<?>> values = new LinkedHashMap<>();
  private final Map<String, String> hints = new LinkedHashMap<>();

  LabelStore(Scope scope) {
    this.scope = scope;
  }

  @Override
  public String name() {
    return scope.name();
  }

  @Override
  public void setName(String name) {
    scope.setName(name);
  }

  @Override
  @SuppressWarnings("unchecked") // set() files each value under a key of its own type.
  public synchronized <T> Optional<T> get(Attribute<T> key) {
    Value<T> found = (Value<T>) values.get(key);
    return found == null ? Optional.empty() : Optional.of(found.value());
  }

  @Override
  public <T> void set(Attribute<T> key, T value) {
    Value<?> old;
    synchronized (this) {
      old = values.putLast(key, new Value<>(key, value));
    }
    discard(old);
  }

  @Override
  public void remove(Attribute<?> key) {
    Value<?> old;
    synchronized (this) {
      old = values.remove(key);
    }
    discard(old);
  }

  @Override
  public synchronized Map<String, String> hints() {
    return Map.copyOf(hints);
  }

  @Override
  public synchronized void setHint(String key, String value) {
    hints.put(key, value);
  }

  /** Passes attributes on to a duplicate. As in MPI 4, its name and hints start empty. */
  void copyTo(LabelStore target) {
    snapshot().forEach(value -> value.copyTo(target));
  }

  /** Discards all attributes, the newest first. */
  void clear() {
    for (Value<?> value : snapshot().reversed()) {
      remove(value.key());
    }
  }

  private synchronized List<Value<?>> snapshot() {
    return new ArrayList<>(values.values());
  }

  private static void discard(@Nullable Value<?> value) {
    if (value != null) {
      value.discard();
    }
  }
}
