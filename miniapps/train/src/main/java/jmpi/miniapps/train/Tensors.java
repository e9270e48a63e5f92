package jmpi.miniapps.train;

import ai.djl.ndarray.NDArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import jmpi.Codec;

/**
 * Live tensors of floats as a job's state. They are read only when the job saves or resizes, and
 * what arrives is written into them, so the model and its optimiser need not know of either.
 */
record Tensors(List<NDArray> arrays) implements Codec<Tensors> {
  /** What a JSON reader that has only doubles keeps exactly. */
  private static final int CHECKSUM_BITS = 53;

  @Override
  public byte[] encode(Tensors value) {
    ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(value.floats() * Float.BYTES));
    var floats = bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    value.arrays.forEach(array -> floats.put(array.toByteBuffer(true).asFloatBuffer()));
    return bytes.array();
  }

  @Override
  public Tensors decode(byte[] bytes) {
    if (bytes.length != floats() * Float.BYTES) {
      throw new IllegalArgumentException("it holds the tensors of another model");
    }
    var floats = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    for (NDArray array : arrays) {
      array
          .toByteBuffer(true)
          .asFloatBuffer()
          .put(floats.limit(floats.position() + (int) array.size()));
    }
    return this;
  }

  long floats() {
    return arrays.stream().mapToLong(NDArray::size).sum();
  }

  /** The first bits of the SHA-256 of the encoding. */
  long checksum() {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(encode(this));
      return ByteBuffer.wrap(digest).getLong() >>> (Long.SIZE - CHECKSUM_BITS);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
