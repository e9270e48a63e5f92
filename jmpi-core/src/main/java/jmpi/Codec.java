package jmpi;

import java.io.ObjectInputFilter;
import java.io.Serializable;
import jmpi.internal.codec.SerialCodec;
import jmpi.internal.codec.StructuralCodec;

/**
 * Turns objects into messages of up to 2 GiB, and back. The receiver names the codec, so a message
 * never chooses which classes are made. Programs may implement this interface.
 */
public interface Codec<T> {
  /**
   * A codec for a record, enum, string, boxed primitive or array, or a sealed interface of those.
   * Components may be null, of those types or primitive, or a {@code List}, {@code Set}, {@code
   * Map} or {@code Optional} of them, nested up to 500 deep. Make it once and reuse it.
   */
  static <T> Codec<T> of(Class<T> type) {
    return new StructuralCodec<>(type);
  }

  /**
   * A codec that uses Java serialisation, and reads only the classes that a filter allows by name,
   * as {@code ObjectInputFilter.Config.createFilter("com.example.*;java.lang.*")} does.
   */
  static <T extends Serializable> Codec<T> serialized(Class<T> type, ObjectInputFilter filter) {
    return new SerialCodec<>(type, filter);
  }

  /** The bytes of a value. */
  byte[] encode(T value);

  /** The value of those bytes. */
  T decode(byte[] bytes);
}
