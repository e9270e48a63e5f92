package jmpi.miniapps.minixyce;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.Run;
import org.jspecify.annotations.Nullable;

/**
 * A file of equal records, of which each rank has a fixed slice. Ranks on rank 0's host write their
 * slices in place. The others send theirs to rank 0: they may not see its files, and network file
 * systems can lose bytes when two hosts write to one page.
 */
final class SharedFile implements AutoCloseable {
  private static final int TAG = 1;
  private static final int BYTES_PER_WRITE = 1 << 18;

  private final Communicator world;
  private final String name;
  private final @Nullable FileChannel channel;
  private final byte[] slice;
  private final Data sliceData;
  private final int[] lengths;
  private final int[] writesInPlace;
  private final long[] offsets;
  private final byte[] relayed;
  private final Data relayedData;
  private final ByteBuffer staging = ByteBuffer.allocateDirect(BYTES_PER_WRITE);
  private long recordStart;

  /**
   * Collective: begins the file, which replaces an earlier one once the run has succeeded. {@code
   * slice} is what each append will write.
   */
  SharedFile(Run run, String name, byte[] slice, boolean onFirstHost) {
    this.name = name;
    this.slice = slice;
    world = run.world();
    sliceData = Data.of(slice);
    @Nullable FileChannel[] opened = new FileChannel[1];
    String own = run.together(() -> world.rank() == 0 ? run.draft(name).toString() : "");
    Path draft = Path.of(new String(world.allGatherVarying(own.getBytes(UTF_8)), UTF_8));
    run.check(() -> opened[0] = onFirstHost ? open(draft, name) : null);
    channel = opened[0];
    lengths = world.allGather(slice.length);
    writesInPlace = world.allGather(channel == null ? 0 : 1);
    offsets = new long[world.size() + 1];
    for (int rank = 0; rank < world.size(); rank++) {
      offsets[rank + 1] = offsets[rank] + lengths[rank];
    }
    boolean relays = world.rank() == 0 && Arrays.stream(writesInPlace).anyMatch(flag -> flag == 0);
    relayed = new byte[relays ? Arrays.stream(lengths).max().orElseThrow() : 0];
    relayedData = Data.of(relayed);
  }

  private static FileChannel open(Path draft, String name) {
    try {
      return FileChannel.open(draft, WRITE);
    } catch (IOException e) {
      throw CommandException.cannot("write " + name, e);
    }
  }

  /** Collective: adds a record, made of every rank's slice as it is now. */
  void append() {
    if (channel == null) {
      world.send(sliceData, 0, TAG);
      return;
    }
    write(channel, slice, world.rank());
    for (int rank = 1; world.rank() == 0 && rank < world.size(); rank++) {
      if (writesInPlace[rank] == 0) {
        world.receive(relayedData, rank, TAG);
        write(channel, relayed, rank);
      }
    }
    recordStart += offsets[world.size()];
  }

  private void write(FileChannel file, byte[] bytes, int rank) {
    try {
      int done = 0;
      while (done < lengths[rank]) {
        staging.clear().put(bytes, done, Math.min(BYTES_PER_WRITE, lengths[rank] - done)).flip();
        done += file.write(staging, recordStart + offsets[rank] + done);
      }
    } catch (IOException e) {
      throw CommandException.cannot("write " + name, e);
    }
  }

  @Override
  public void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw CommandException.cannot("write " + name, e);
    }
  }
}
