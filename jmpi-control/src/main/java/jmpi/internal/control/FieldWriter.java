package jmpi.internal.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Builds a message, for {@link FieldReader} to read in the same order. */
public final class FieldWriter {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  public FieldWriter number(int value) {
    out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
    return this;
  }

  public FieldWriter wide(long value) {
    out.writeBytes(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    return this;
  }

  public FieldWriter flag(boolean value) {
    return number(value ? 1 : 0);
  }

  public FieldWriter bytes(byte[] value) {
    number(value.length);
    out.writeBytes(value);
    return this;
  }

  public FieldWriter text(String value) {
    return bytes(value.getBytes(UTF_8));
  }

  public FieldWriter numbers(List<Integer> values) {
    number(values.size());
    for (int value : values) {
      number(value);
    }
    return this;
  }

  public FieldWriter texts(Collection<String> values) {
    number(values.size());
    for (String value : values) {
      text(value);
    }
    return this;
  }

  public FieldWriter addresses(List<InetAddress> values) {
    number(values.size());
    for (InetAddress value : values) {
      bytes(value.getAddress());
    }
    return this;
  }

  public FieldWriter pairs(Map<String, String> values) {
    number(values.size());
    for (Map.Entry<String, String> pair : values.entrySet()) {
      text(pair.getKey()).text(pair.getValue());
    }
    return this;
  }

  FieldWriter byteArrays(List<byte[]> values) {
    number(values.size());
    for (byte[] value : values) {
      bytes(value);
    }
    return this;
  }

  FieldWriter message(ControlMessage value) {
    value.write(text(value.getClass().getSimpleName()));
    return this;
  }

  public byte[] toBytes() {
    return out.toByteArray();
  }
}
