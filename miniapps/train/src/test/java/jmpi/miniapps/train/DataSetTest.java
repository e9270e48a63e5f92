package jmpi.miniapps.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.Outcome;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataSetTest {
  @TempDir Path folder;

  /** Each file of CIFAR-10 has 2 images, and each cell of an IDX file is its entry's index. */
  @BeforeEach
  void writeBothDataSets() throws IOException {
    Path idx = Files.createDirectory(folder.resolve("idx"));
    Files.write(idx.resolve("train-images-idx3-ubyte.gz"), packed(idx(3, 28, 28)));
    Files.write(idx.resolve("train-labels-idx1-ubyte"), idx(3));
    Files.write(idx.resolve("t10k-images.idx3-ubyte"), idx(2, 28, 28));
    Files.write(idx.resolve("t10k-labels-idx1-ubyte.gz"), idx(2));
    Path cifar = Files.createDirectories(folder.resolve("cifar-10-batches-bin"));
    for (int file = 0; file <= 5; file++) {
      byte[] bytes = new byte[2 * 3073];
      bytes[3073] = (byte) file;
      bytes[2 * 3073 - 1] = (byte) 255;
      Files.write(
          cifar.resolve(file == 0 ? "test_batch.bin" : "data_batch_" + file + ".bin"), bytes);
    }
  }

  private static DataSet read(Path folder) {
    return DataSet.read(folder, _ -> {});
  }

  private static byte[] idx(int... lengths) {
    int entry = lengths.length == 1 ? 1 : lengths[1] * lengths[2];
    ByteBuffer bytes = ByteBuffer.allocate(4 + 4 * lengths.length + lengths[0] * entry);
    bytes.putInt(0x800 + lengths.length);
    Arrays.stream(lengths).forEach(bytes::putInt);
    for (int cell = 0; bytes.hasRemaining(); cell++) {
      bytes.put((byte) (cell / entry));
    }
    return bytes.array();
  }

  private static byte[] packed(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  private static float[] pixels(Images images, int image) {
    FloatBuffer out = FloatBuffer.allocate(images.format.pixels());
    images.put(image, out);
    return out.array();
  }

  @Test
  void idxFilesAreReadPackedOrNotUnderAnyOfTheirNames() {
    DataSet data = read(folder.resolve("idx"));

    assertThat(data.training().count()).isEqualTo(3);
    assertThat(data.test().count()).isEqualTo(2);
    assertThat(data.training().label(2)).isEqualTo(2);
    assertThat(pixels(data.training(), 2)).containsOnly((2 - 72.9f) / 90);
  }

  @Test
  void cifarIsFoundWhereItsArchiveUnpacksTo() {
    Images training = read(folder).training();

    assertThat(training.count()).isEqualTo(10);
    assertThat(training.label(7)).isEqualTo(4);
    assertThat(pixels(training, 7)).hasSize(3072).endsWith(-120.7f / 64.2f, (255 - 120.7f) / 64.2f);
  }

  @Test
  void anAugmentedImageIsThatImageMovedOrMirroredOverZeros() {
    Images training = read(folder.resolve("idx")).training();
    Random random = new Random(1);
    for (int trial = 0; trial < 100; trial++) {
      FloatBuffer out = FloatBuffer.allocate(28 * 28);
      training.putAugmented(trial % 3, random, out);

      float own = pixels(training, trial % 3)[0];
      assertThat(out.get(14 * 28 + 14)).isEqualTo(own);
      for (float pixel : out.array()) {
        assertThat(pixel == 0 || pixel == own).isTrue();
      }
    }
  }

  /** A negative position counts from the end. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          idx/train-labels-idx1-ubyte           | delete | 0     | lacks train-labels-idx1-ubyte
          idx/train-labels-idx1-ubyte           | length | -1    | idx1-ubyte is damaged: it ends too soon
          idx/train-labels-idx1-ubyte           | length | 0     | idx1-ubyte is damaged: it ends too soon
          idx/train-labels-idx1-ubyte           | length | 99    | goes on after its last entry
          idx/train-labels-idx1-ubyte           | spoil  | 2     | is no IDX file of labels
          idx/train-labels-idx1-ubyte           | spoil  | 4     | the limits are 1 and 1,000,000
          idx/train-labels-idx1-ubyte           | spoil  | -1    | image 3 has the label 66
          idx/t10k-images.idx3-ubyte            | spoil  | 11    | are not 28 x 28
          idx/train-images-idx3-ubyte.gz        | spoil  | -6    | ubyte.gz is damaged: it cannot be unpacked
          idx/train-images-idx3-ubyte.gz        | length | -12   | ubyte.gz is damaged: it ends too soon
          cifar-10-batches-bin/data_batch_3.bin | delete | 0     | data_batch_3.bin: no such file
          cifar-10-batches-bin/data_batch_3.bin | length | -1    | are no whole images
          cifar-10-batches-bin/test_batch.bin   | length | 3073  | it has 1 images, and another file 2
          cifar-10-batches-bin/data_batch_2.bin | spoil  | 3073  | data_batch_2.bin is damaged: image 2
          """)
  void aMissingOrDamagedFileIsNamed(String name, String harm, int position, String message)
      throws IOException {
    Path file = folder.resolve(name);
    byte[] bytes = Files.readAllBytes(file);
    int at = position < 0 ? bytes.length + position : position;
    switch (harm) {
      case "delete" -> Files.delete(file);
      case "length" -> Files.write(file, Arrays.copyOf(bytes, at));
      default -> {
        bytes[at] ^= 64;
        Files.write(file, bytes);
      }
    }

    assertThatThrownBy(() -> read(file.getParent()))
        .isInstanceOf(CommandException.class)
        .hasMessageContaining(message);
  }

  @Test
  void resultsMayNotReplaceADataFile() {
    String labels = "idx/train-labels-idx1-ubyte";

    Outcome outcome = Outcome.of(Train.APP, 1, folder, "--data", "idx", "--json", labels);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(folder.resolve(labels)).hasBinaryContent(idx(3));
  }

  @Test
  void imagesAndLabelsMustBeAsMany() throws IOException {
    Files.write(folder.resolve("idx/train-labels-idx1-ubyte"), idx(2));

    assertThatThrownBy(() -> read(folder.resolve("idx")))
        .hasMessageContainingAll("has 3 images", "has 2 labels");
  }
}
