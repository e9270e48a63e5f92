package jmpi.internal.codec;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import jmpi.Data;
import org.jspecify.annotations.Nullable;

/** The forms of primitives, their boxes and arrays, and strings. */
final class PlainForms {
  private static final Form CHARS = array(char[].class, Character.BYTES, Data::of);

  private static final Map<Class<?>, Form> FORMS =
      Map.ofEntries(
          scalar(Boolean.class, (to, value) -> to.put(value ? (byte) 1 : 0), in -> in.get() != 0),
          scalar(Byte.class, ByteBuffer::put, ByteBuffer::get),
          scalar(Character.class, ByteBuffer::putChar, ByteBuffer::getChar),
          scalar(Short.class, ByteBuffer::putShort, ByteBuffer::getShort),
          scalar(Integer.class, ByteBuffer::putInt, ByteBuffer::getInt),
          scalar(Long.class, ByteBuffer::putLong, ByteBuffer::getLong),
          scalar(Float.class, ByteBuffer::putFloat, ByteBuffer::getFloat),
          scalar(Double.class, ByteBuffer::putDouble, ByteBuffer::getDouble),
          Map.entry(boolean[].class, array(boolean[].class, 1, Data::of)),
          Map.entry(byte[].class, array(byte[].class, 1, Data::of)),
          Map.entry(char[].class, CHARS),
          Map.entry(short[].class, array(short[].class, Short.BYTES, Data::of)),
          Map.entry(int[].class, array(int[].class, Integer.BYTES, Data::of)),
          Map.entry(long[].class, array(long[].class, Long.BYTES, Data::of)),
          Map.entry(float[].class, array(float[].class, Float.BYTES, Data::of)),
          Map.entry(double[].class, array(double[].class, Double.BYTES, Data::of)),
          Map.entry(
              String.class,
              new Form(
                  (out, text) -> CHARS.writing().write(out, ((String) text).toCharArray()),
                  in -> CHARS.reading().read(in) instanceof char[] c ? new String(c) : null)));

  private PlainForms() {}

  static @Nullable Form of(Class<?> type) {
    return FORMS.get(MethodType.methodType(type).wrap().returnType());
  }

  private static <T> Map.Entry<Class<?>, Form> scalar(
      Class<T> box, BiConsumer<ByteBuffer, T> put, Function<ByteBuffer, T> get) {
    return Map.entry(
        box,
        new Form(
            (out, value) -> put.accept(out.room(Long.BYTES), box.cast(value)),
            in -> get.apply(in.buffer())));
  }

  private static <A> Form array(Class<A> type, int elementBytes, Function<A, Data> view) {
    return new Form(
        (out, array) -> {
          Data elements = view.apply(type.cast(array));
          out.writeInt(Array.getLength(array));
          elements.copyTo(take(out.room(elements.byteSize()), elements.byteSize()));
        },
        in -> {
          A array = type.cast(Array.newInstance(type.componentType(), in.readLength(elementBytes)));
          Data elements = view.apply(array);
          take(in.buffer(), elements.byteSize()).copyTo(elements);
          return array;
        });
  }

  private static Data take(ByteBuffer buffer, long bytes) {
    Data taken = Data.of(buffer).slice(0, bytes);
    buffer.position(buffer.position() + (int) bytes);
    return taken;
  }
}
