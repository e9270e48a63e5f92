package jmpi;

import java.io.ObjectInputFilter;
import java.io.Serializable;
import jmpi.internal.codec.SerialCodec;
import jmpi.internal.codec.StructuralCodec;
import org.jspecify.annotations.Nullable;

/**
 * Turns objects into messages of up to 2 GiB, and back. The receiver names the codec, so a message
 * never chooses which classes are made. Programs may implement this interface.
 */
public interface Codec<T extends @Nullable Object> {
  /**
   * A codec that follows a type's declaration. Make it once and reuse it. It takes these types,
   * nested up to 500 deep, and any value may be null:
   *
   * <ul>
   *   <li>primitives, their boxes, strings, enums and arrays;
   *   <li>records, and sealed interfaces of these types;
   *   <li>the usual collections, maps and optionals of {@code java.util};
   *   <li>{@code BigInteger}, {@code BigDecimal}, the values of {@code java.time}, {@code UUID},
   *       {@code BitSet}, {@code Date}, {@code Locale}, {@code Currency}, {@code Charset}, {@code
   *       URI}, {@code Path} and {@code File}.
   * </ul>
   *
   * @throws MpiException at once, if the type holds any other
   */
  static <T> Codec<T> of(Class<T> type) {
    return new StructuralCodec<>(type);
  }

  /** As {@link #of(Class)}, for a generic type such as {@code List<Pair<String, Long>>}. */
  static <T> Codec<T> of(TypeToken<T> type) {
    return new StructuralCodec<>(StructuralCodec.typeOf(type));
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
