package jmpi.djl;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import ai.djl.engine.Engine;
import ai.djl.engine.EngineException;
import ai.djl.util.Utils;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import jmpi.Communicator;

/** Loads DJL's engine on many ranks at once, with downloads and usage reports turned off. */
public final class OfflineEngine {
  private OfflineEngine() {}

  /**
   * Collective: call it before any other use of DJL, which otherwise reports its start to its
   * makers. The engine gets one thread a rank, unless {@code ai.djl.pytorch.num_threads} is set.
   *
   * @throws EngineException if the engine cannot be loaded, or a variable overrides offline mode
   */
  public static Engine load(Communicator world) {
    System.setProperty("ai.djl.offline", "true");
    System.setProperty("OPT_OUT_TRACKING", "true");
    if (!Utils.isOfflineMode()) {
      throw new EngineException("the variable DJL_OFFLINE would let DJL go online; unset it");
    }
    System.getProperties().putIfAbsent("ai.djl.pytorch.num_threads", "1");
    System.getProperties().putIfAbsent("ai.djl.pytorch.num_interop_threads", "1");
    try (Communicator host = world.splitByHost(world.rank())) {
      if (host.rank() == 0) {
        loadAlone();
      }
      host.barrier();
    }
    return Engine.getInstance();
  }

  /**
   * DJL unpacks its native libraries at their first use, and first deletes what another process may
   * have just unpacked. Other jobs, and hosts that share the folder, therefore wait their turn.
   */
  private static synchronized void loadAlone() {
    Path cache = Utils.getEngineCacheDir();
    try (FileChannel file =
        FileChannel.open(Files.createDirectories(cache).resolve("jmpi.lock"), CREATE, WRITE)) {
      file.lock();
      Engine.getInstance();
    } catch (IOException e) {
      throw new EngineException(
          "cannot lock " + cache + " to unpack the engine; set ENGINE_CACHE_DIR to another folder",
          e);
    }
  }
}
