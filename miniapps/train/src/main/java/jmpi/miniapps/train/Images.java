package jmpi.miniapps.train;

import java.nio.FloatBuffer;
import java.util.Random;
import java.util.zip.CRC32C;

/** Square images with their classes. An image is its channels in turn, each row by row. */
final class Images {
  static final int CLASSES = 10;

  /** How far {@link #putAugmented} moves an image. */
  private static final int SHIFT = 4;

  /** What an image looks like, and the mean and deviation of its data set's pixels. */
  enum Format {
    FASHION_MNIST(1, 28, 72.9f, 90.0f),
    CIFAR_10(3, 32, 120.7f, 64.2f);

    final int channels;
    final int side;
    final float mean;
    final float deviation;

    Format(int channels, int side, float mean, float deviation) {
      this.channels = channels;
      this.side = side;
      this.mean = mean;
      this.deviation = deviation;
    }

    int pixels() {
      return channels * side * side;
    }
  }

  final Format format;
  private final byte[] pixels;
  private final byte[] labels;
  private final int count;

  Images(Format format, byte[] pixels, byte[] labels) {
    this(format, pixels, labels, labels.length);
  }

  private Images(Format format, byte[] pixels, byte[] labels, int count) {
    this.format = format;
    this.pixels = pixels;
    this.labels = labels;
    this.count = count;
  }

  /** Noise over a faint pattern for each class, so that there is something to learn. */
  static Images synthetic(Format format, int count, long seed) {
    byte[] patterns = new byte[CLASSES * format.pixels()];
    new Random(0).nextBytes(patterns);
    byte[] pixels = new byte[count * format.pixels()];
    new Random(seed).nextBytes(pixels);
    byte[] labels = new byte[count];
    for (int image = 0, at = 0; image < count; image++) {
      labels[image] = (byte) (image % CLASSES);
      for (int pixel = 0; pixel < format.pixels(); pixel++, at++) {
        int pattern = patterns[labels[image] * format.pixels() + pixel];
        pixels[at] = (byte) Math.clamp((int) format.mean + pattern / 4 + pixels[at] / 2, 0, 255);
      }
    }
    return new Images(format, pixels, labels);
  }

  /** These images again and again, or the first of them, to make up a count. */
  Images withCount(int other) {
    return new Images(format, pixels, labels, other);
  }

  int count() {
    return count;
  }

  int label(int image) {
    return labels[image % labels.length];
  }

  /** Appends an image, scaled to a mean of 0 and a deviation of 1. */
  void put(int image, FloatBuffer out) {
    int start = image % labels.length * format.pixels();
    for (int at = start; at < start + format.pixels(); at++) {
      out.put(scaled(at));
    }
  }

  /** As {@link #put}, moved by up to 4 pixels each way and mirrored half of the time. */
  void putAugmented(int image, Random random, FloatBuffer out) {
    int side = format.side;
    int down = random.nextInt(2 * SHIFT + 1) - SHIFT;
    int right = random.nextInt(2 * SHIFT + 1) - SHIFT;
    boolean mirrored = random.nextBoolean();
    int start = image % labels.length * format.pixels();
    for (int line = 0; line < format.channels * side; line++) {
      int row = line % side + down;
      for (int x = 0; x < side; x++) {
        int column = (mirrored ? side - 1 - x : x) + right;
        boolean inside = row >= 0 && row < side && column >= 0 && column < side;
        out.put(inside ? scaled(start + (line + down) * side + column) : 0);
      }
    }
  }

  private float scaled(int at) {
    return (Byte.toUnsignedInt(pixels[at]) - format.mean) / format.deviation;
  }

  long checksum() {
    CRC32C sum = new CRC32C();
    sum.update(pixels);
    sum.update(labels);
    return sum.getValue();
  }
}
