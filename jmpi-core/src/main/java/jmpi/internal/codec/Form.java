package jmpi.internal.codec;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How the values of one declared type are written. Nulls and nesting are the streams' business. */
record Form(Writing writing, Reading reading) {
  static final int MOST_DEPTH = 500;

  interface Writing {
    void write(Encoder out, Object value) throws ReflectiveOperationException;
  }

  interface Reading {
    @Nullable Object read(Decoder in) throws ReflectiveOperationException;
  }

  /** The form of another type, whose values convert to this form's and back. */
  <T> Form as(Class<T> type, Function<T, ?> to, Function<Object, ?> from) {
    return new Form(
        (out, value) -> writing.write(out, to.apply(type.cast(value))),
        in -> from.apply(Objects.requireNonNull(reading.read(in))));
  }
}
