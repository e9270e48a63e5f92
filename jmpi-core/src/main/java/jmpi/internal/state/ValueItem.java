package jmpi.internal.state;

import java.util.Objects;
import jmpi.Codec;
import jmpi.Communicator;
import jmpi.Replicated;
import jmpi.internal.checkpoint.Loading;
import jmpi.internal.checkpoint.Saving;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Replicated}. */
public final class ValueItem<T> implements Replicated<T>, Item {
  private final Codec<T> codec;
  private T value;
  private @Nullable T arrived;

  ValueItem(Codec<T> codec, T initial) {
    this.codec = codec;
    this.value = Objects.requireNonNull(initial, "a replicated value");
  }

  @Override
  public T get() {
    return value;
  }

  @Override
  public void set(T value) {
    this.value = Objects.requireNonNull(value, "a replicated value");
  }

  @Override
  public String shape() {
    return "value";
  }

  @Override
  public String prepare(int rank, int ranks) {
    return "";
  }

  @Override
  public void move(Move move) {
    arrived = move.both().broadcast(value, codec, 0);
  }

  @Override
  public void commit(Communicator ranks) {
    if (arrived != null) {
      value = arrived;
    }
    arrived = null;
  }

  @Override
  public void discard() {
    arrived = null;
  }

  @Override
  public void save(Saving out) {
    out.write(file -> file.writeBytes(codec.encode(value)));
  }

  @Override
  public void restore(Loading in) {
    byte[] bytes = in.readBytesOnAll();
    in.check(() -> value = codec.decode(bytes));
  }
}
