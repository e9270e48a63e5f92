package jmpi.internal.codec;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import jmpi.Codec;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.TypeToken;
import org.jspecify.annotations.Nullable;

/** Writes a value by its declared structure. The message holds no class names. */
public final class StructuralCodec<T extends @Nullable Object> implements Codec<T> {
  private final Type type;
  private final Form form;
  private final int fingerprint;

  public StructuralCodec(Type type) {
    this.type = type;
    FormBuilder builder = new FormBuilder();
    try {
      this.form = builder.formOf(DeclaredType.of(type));
    } catch (ReflectiveOperationException | RuntimeException e) {
      throw refusal("cannot make a codec for", e);
    }
    this.fingerprint = builder.fingerprint();
  }

  /** The type that a token's class gives as the argument of its superclass. */
  public static Type typeOf(TypeToken<?> token) {
    if (token.getClass().getGenericSuperclass() instanceof ParameterizedType parent
        && parent.getRawType().equals(TypeToken.class)) {
      return parent.getActualTypeArguments()[0];
    }
    throw new MpiException(Kind.TYPE, "write a type token as new TypeToken<List<String>>() {}");
  }

  @Override
  public byte[] encode(T value) {
    Encoder out = new Encoder();
    out.writeInt(fingerprint);
    try {
      out.write(form, value);
    } catch (ReflectiveOperationException | RuntimeException e) {
      throw refusal("cannot encode a", e);
    }
    return out.toBytes();
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // A value of the type, or the null that was sent.
  public T decode(byte[] bytes) {
    Decoder in = new Decoder(bytes);
    try {
      if (in.buffer().getInt() != fingerprint) {
        throw new IllegalArgumentException("it was encoded from another type");
      }
      Object value = in.read(form);
      if (in.buffer().hasRemaining()) {
        throw new IllegalArgumentException("it does not hold exactly one value");
      }
      return (T) value;
    } catch (ReflectiveOperationException | RuntimeException e) {
      throw refusal("the message is no", e);
    }
  }

  private MpiException refusal(String what, Exception e) {
    Throwable cause = e.getCause() == null ? e : e.getCause();
    String why = cause.getMessage() == null ? cause.toString() : cause.getMessage();
    return new MpiException(Kind.TYPE, what + " " + type.getTypeName() + ": " + why, cause);
  }
}
