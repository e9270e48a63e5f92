package jmpi.internal.codec;

import java.nio.BufferUnderflowException;
import jmpi.Codec;
import jmpi.MpiException;
import jmpi.MpiException.Kind;

/** Writes a value by its declared structure. The message holds no class names. */
public final class StructuralCodec<T> implements Codec<T> {
  private final Class<T> type;
  private final Form form;
  private final int fingerprint;

  public StructuralCodec(Class<T> type) {
    this.type = type;
    FormBuilder builder = new FormBuilder();
    try {
      this.form = builder.formOf(type);
    } catch (ReflectiveOperationException | RuntimeException e) {
      throw refusal("cannot make a codec for", e);
    }
    this.fingerprint = builder.fingerprint();
  }

  @Override
  public byte[] encode(T value) {
    Encoder out = new Encoder();
    out.writeInt(fingerprint);
    try {
      out.write(form, value);
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      throw refusal("cannot encode a", e);
    }
    return out.toBytes();
  }

  @Override
  @SuppressWarnings("unchecked") // The form makes only values of the type, boxed if primitive.
  public T decode(byte[] bytes) {
    Decoder in = new Decoder(bytes);
    try {
      if (in.buffer().getInt() != fingerprint) {
        throw new IllegalArgumentException("it was encoded from another type");
      }
      Object value = in.read(form);
      if (value == null || in.buffer().hasRemaining()) {
        throw new IllegalArgumentException("it does not hold exactly one value");
      }
      return (T) value;
    } catch (ReflectiveOperationException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | BufferUnderflowException e) {
      throw refusal("the message is no", e);
    }
  }

  private MpiException refusal(String what, Exception e) {
    Throwable cause = e.getCause() == null ? e : e.getCause();
    String why = cause.getMessage() == null ? cause.toString() : cause.getMessage();
    return new MpiException(Kind.TYPE, what + " " + type.getName() + ": " + why, cause);
  }
}
