package jmpi.miniapps.train;

import static jmpi.miniapps.train.DataSet.damaged;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.train.Images.Format;

/**
 * Fashion-MNIST's four files. Each is big-endian: two zero bytes, 8 for unsigned bytes, the number
 * of dimensions, the length of each in 4 bytes, and then the cells.
 */
final class IdxFiles {
  private static final Format FORMAT = Format.FASHION_MNIST;
  private static final int UNSIGNED_BYTES = 0x800;
  private static final int MOST_IMAGES = 1_000_000;
  private static final int GZIP_FIRST_BYTE = 0x1f;

  private IdxFiles() {}

  static boolean areIn(Path folder) {
    return Stream.of("train", "t10k")
        .flatMap(part -> Stream.of(imagesOf(part), labelsOf(part)))
        .anyMatch(name -> find(folder, name).isPresent());
  }

  static DataSet read(Path folder, Consumer<Path> inUse) {
    return new DataSet("Fashion-MNIST", read(folder, "train", inUse), read(folder, "t10k", inUse));
  }

  private static String imagesOf(String part) {
    return part + "-images-idx3-ubyte";
  }

  private static String labelsOf(String part) {
    return part + "-labels-idx1-ubyte";
  }

  private static Images read(Path folder, String part, Consumer<Path> inUse) {
    Path imageFile = require(folder, imagesOf(part));
    Path labelFile = require(folder, labelsOf(part));
    Stream.of(imageFile, labelFile).forEach(inUse);
    byte[] pixels = cells(imageFile, FORMAT.side, FORMAT.side);
    byte[] labels = cells(labelFile);
    int images = pixels.length / FORMAT.pixels();
    if (labels.length != images) {
      throw CommandException.badInput(
          "%s has %d images, but %s has %d labels"
              .formatted(imageFile, images, labelFile, labels.length));
    }
    DataSet.requireClasses(labelFile, labels);
    return new Images(FORMAT, pixels, labels);
  }

  private static Path require(Path folder, String name) {
    return find(folder, name)
        .orElseThrow(
            () -> CommandException.badInput(folder + " lacks " + name + ", with or without .gz"));
  }

  /** Some tools unpack to the name inside the gzip file, which has a dot before idx. */
  private static Optional<Path> find(Path folder, String name) {
    return Stream.of(name + ".gz", name, name.replace("-idx", ".idx"))
        .map(folder::resolve)
        .filter(Files::isRegularFile)
        .findFirst();
  }

  /** The sides are the lengths that the dimensions after the first must have. */
  private static byte[] cells(Path file, int... sides) {
    try (InputStream raw = new BufferedInputStream(Files.newInputStream(file));
        DataInputStream in = new DataInputStream(unpacked(raw))) {
      if (in.readInt() != UNSIGNED_BYTES + 1 + sides.length) {
        throw damaged(file, "it is no IDX file of " + (sides.length > 0 ? "images" : "labels"));
      }
      int length = in.readInt();
      if (length < 1 || length > MOST_IMAGES) {
        throw damaged(file, "it claims " + length + " entries; the limits are 1 and 1,000,000");
      }
      for (int side : sides) {
        if (in.readInt() != side) {
          throw damaged(file, "its images are not " + side + " x " + side + " pixels");
        }
        length *= side;
      }
      byte[] cells = in.readNBytes(length);
      if (cells.length < length) {
        throw new EOFException();
      }
      // Reading past the end also makes gzip check its CRC.
      if (in.read() >= 0) {
        throw damaged(file, "it goes on after its last entry");
      }
      return cells;
    } catch (EOFException e) {
      throw damaged(file, "it ends too soon");
    } catch (ZipException e) {
      throw damaged(file, "it cannot be unpacked (" + e.getMessage() + ")");
    } catch (IOException e) {
      throw CommandException.cannot("read " + file, e);
    }
  }

  /** Goes by the content, since a browser may unpack a download and keep its name. */
  private static InputStream unpacked(InputStream in) throws IOException {
    in.mark(1);
    boolean packed = in.read() == GZIP_FIRST_BYTE;
    in.reset();
    return packed ? new GZIPInputStream(in, 1 << 16) : in;
  }
}
