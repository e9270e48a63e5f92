package jmpi.internal.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.net.ProtocolException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads what {@link FieldWriter} wrote. Any other bytes give a {@link ProtocolException}. */
public final class FieldReader {
  private final ByteBuffer in;

  public FieldReader(byte[] body) {
    in = ByteBuffer.wrap(body);
  }

  public int number() throws ProtocolException {
    if (in.remaining() < Integer.BYTES) {
      throw new ProtocolException("a control frame that ends early");
    }
    return in.getInt();
  }

  public long wide() throws ProtocolException {
    return (long) number() << Integer.SIZE | Integer.toUnsignedLong(number());
  }

  /** The length of a list, which cannot exceed the bytes that are left. */
  public int count() throws ProtocolException {
    int count = number();
    if (count < 0 || count > in.remaining()) {
      throw new ProtocolException("a control frame with a field of length " + count);
    }
    return count;
  }

  public boolean flag() throws ProtocolException {
    return number() != 0;
  }

  public byte[] bytes() throws ProtocolException {
    byte[] value = new byte[count()];
    in.get(value);
    return value;
  }

  public String text() throws ProtocolException {
    return new String(bytes(), UTF_8);
  }

  public List<Integer> numbers() throws ProtocolException {
    List<Integer> values = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      values.add(number());
    }
    return values;
  }

  public List<String> texts() throws ProtocolException {
    List<String> values = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      values.add(text());
    }
    return values;
  }

  List<byte[]> byteArrays() throws ProtocolException {
    List<byte[]> values = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      values.add(bytes());
    }
    return values;
  }

  public List<InetAddress> addresses() throws ProtocolException {
    List<InetAddress> values = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      try {
        values.add(InetAddress.getByAddress(bytes()));
      } catch (UnknownHostException e) {
        throw new ProtocolException("a control frame with a bad address");
      }
    }
    return values;
  }

  public Map<String, String> pairs() throws ProtocolException {
    Map<String, String> values = new LinkedHashMap<>();
    for (int left = count(); left > 0; left--) {
      values.put(text(), text());
    }
    return values;
  }

  /** Reads one item of a list. */
  public interface Item<T> {
    T read() throws ProtocolException;
  }

  /** A number of items, and then each. */
  public <T> List<T> list(Item<T> item) throws ProtocolException {
    List<T> values = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      values.add(item.read());
    }
    return values;
  }
}
