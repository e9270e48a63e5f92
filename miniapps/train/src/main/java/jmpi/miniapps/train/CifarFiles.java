package jmpi.miniapps.train;

import static jmpi.miniapps.train.DataSet.damaged;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.train.Images.Format;

/** The six files of CIFAR-10's binary version. An image is a byte for its class, and its pixels. */
final class CifarFiles {
  private static final Format FORMAT = Format.CIFAR_10;
  private static final int RECORD_BYTES = 1 + FORMAT.pixels();
  private static final int MOST_IMAGES_PER_FILE = 100_000;
  private static final String TEST = "test_batch.bin";
  private static final List<String> TRAINING =
      IntStream.rangeClosed(1, 5).mapToObj(n -> "data_batch_" + n + ".bin").toList();

  private CifarFiles() {}

  static boolean areIn(Path folder) {
    return Files.exists(folder.resolve(TEST))
        || TRAINING.stream().map(folder::resolve).anyMatch(Files::exists);
  }

  static DataSet read(Path folder, Consumer<Path> inUse) {
    List<Path> training = TRAINING.stream().map(folder::resolve).toList();
    Path test = folder.resolve(TEST);
    training.forEach(inUse);
    inUse.accept(test);
    // The files have no header, so only the others show that one has lost whole images.
    int each =
        Math.max(
            imagesIn(test), training.stream().mapToInt(CifarFiles::imagesIn).max().orElseThrow());
    return new DataSet("CIFAR-10", read(training, each), read(List.of(test), each));
  }

  private static int imagesIn(Path file) {
    try {
      long bytes = Files.size(file);
      if (bytes == 0 || bytes % RECORD_BYTES != 0) {
        throw damaged(file, "its " + bytes + " bytes are no whole images of 3,073 bytes");
      } else if (bytes / RECORD_BYTES > MOST_IMAGES_PER_FILE) {
        throw CommandException.badInput(file + " has more than the limit of 100,000 images");
      }
      return (int) (bytes / RECORD_BYTES);
    } catch (IOException e) {
      throw CommandException.cannot("read " + file, e);
    }
  }

  private static Images read(List<Path> files, int each) {
    byte[] pixels = new byte[files.size() * each * FORMAT.pixels()];
    byte[] labels = new byte[files.size() * each];
    int first = 0;
    for (Path file : files) {
      if (imagesIn(file) != each) {
        throw damaged(file, "it has " + imagesIn(file) + " images, and another file " + each);
      }
      byte[] own = new byte[each];
      try (DataInputStream in =
          new DataInputStream(new BufferedInputStream(Files.newInputStream(file), 1 << 16))) {
        for (int image = 0; image < each; image++) {
          own[image] = in.readByte();
          in.readFully(pixels, (first + image) * FORMAT.pixels(), FORMAT.pixels());
        }
      } catch (IOException e) {
        throw CommandException.cannot("read " + file, e);
      }
      DataSet.requireClasses(file, own);
      System.arraycopy(own, 0, labels, first, each);
      first += each;
    }
    return new Images(FORMAT, pixels, labels);
  }
}
