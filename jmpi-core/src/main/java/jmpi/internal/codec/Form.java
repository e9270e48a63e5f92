package jmpi.internal.codec;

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
}
