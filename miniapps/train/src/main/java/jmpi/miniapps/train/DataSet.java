package jmpi.miniapps.train;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.train.Images.Format;

/** The images to learn from, and those that measure the accuracy. */
record DataSet(String name, Images training, Images test) {
  private static final int SYNTHETIC_IMAGES = 4096;
  private static final int SYNTHETIC_TEST_IMAGES = 500;

  /**
   * Reads whichever data set a folder holds, and tells {@code inUse} of each file. Throws a {@link
   * CommandException} that names a bad file.
   */
  static DataSet read(Path folder, Consumer<Path> inUse) {
    if (!Files.isDirectory(folder)) {
      String what = Files.exists(folder) ? " is no folder" : " does not exist";
      throw CommandException.badInput(
          folder + what + "; --data takes the folder with the unpacked files");
    }
    // The second and third are where CIFAR-10's archive and torchvision put them.
    for (String inside : List.of("", "cifar-10-batches-bin", "FashionMNIST/raw")) {
      if (IdxFiles.areIn(folder.resolve(inside))) {
        return IdxFiles.read(folder.resolve(inside), inUse);
      } else if (CifarFiles.areIn(folder.resolve(inside))) {
        return CifarFiles.read(folder.resolve(inside), inUse);
      }
    }
    throw CommandException.badInput(
        folder
            + " holds neither Fashion-MNIST (train-images-idx3-ubyte.gz and three more) nor the"
            + " binary version of CIFAR-10 (data_batch_1.bin and five more)");
  }

  /** An epoch is a whole number of batches, so that all steps take the same time. */
  static DataSet synthetic(Format format, int batch) {
    return new DataSet(
        "synthetic data",
        Images.synthetic(format, SYNTHETIC_IMAGES, 1)
            .withCount(batch * Math.ceilDiv(2 * SYNTHETIC_IMAGES, batch)),
        Images.synthetic(format, SYNTHETIC_TEST_IMAGES, 2));
  }

  /** With no more than so many images to learn from, and as many to test on. */
  DataSet limitedTo(int images) {
    return new DataSet(
        name,
        training.withCount(Math.min(images, training.count())),
        test.withCount(Math.min(images, test.count())));
  }

  long checksum() {
    return (training.checksum() << Integer.SIZE) | test.checksum();
  }

  /** Throws a {@link CommandException} for a label that is no class. */
  static void requireClasses(Path file, byte[] labels) {
    for (int image = 0; image < labels.length; image++) {
      if (Byte.toUnsignedInt(labels[image]) >= Images.CLASSES) {
        throw damaged(
            file,
            "image %d has the label %d, and the classes are 0 to 9"
                .formatted(image + 1, Byte.toUnsignedInt(labels[image])));
      }
    }
  }

  static CommandException damaged(Path file, String how) {
    return CommandException.badInput(file + " is damaged: " + how);
  }
}
