package jmpi;

/**
 * Names a generic type for {@link Codec#of(TypeToken)}, as a class literal cannot. Make an
 * anonymous subclass, whose class file keeps the type's arguments.
 *
 * {@snippet :
 * Codec<Map<String, Long>> counts = Codec.of(new TypeToken<Map<String, Long>>() {});
 * }
 */
@SuppressWarnings("UnusedTypeParameter") // It is read by reflection.
public abstract class TypeToken<T> {
  /** For the anonymous subclass. */
  protected TypeToken() {}
}
