package jmpi.internal.transport.tcp;

import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.ThreadAwareExecutor;
import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;

/** Starts our relocated copy of Netty, quickly and without a trace. */
final class Netty {
  /** Relocated with the classes, so that it means nothing to a user's own Netty. */
  private static final String PLAIN_KEY_SET = "io.netty.noKeySetOptimization";

  private static final IoHandlerFactory HANDLERS = load();

  private Netty() {}

  static IoHandler newHandler() {
    return HANDLERS.newHandler(new NoThread());
  }

  /**
   * Netty's own key set needs {@code Unsafe}. Merely looking for that starts the JVM's management
   * beans, flight recorder and native linker, which takes longer than all the rest of a rank's
   * start.
   */
  private static IoHandlerFactory load() {
    InternalLoggerFactory.setDefaultFactory(
        new InternalLoggerFactory() {
          @Override
          protected InternalLogger newInstance(String name) {
            return new SilentLogger(name);
          }
        });
    System.setProperty(PLAIN_KEY_SET, "true");
    try {
      return NioIoHandler.newFactory();
    } finally {
      System.clearProperty(PLAIN_KEY_SET);
    }
  }

  /** Tells Netty that no thread is the loop's own, so that a wake-up from any of them counts. */
  private static final class NoThread implements ThreadAwareExecutor {
    @Override
    public boolean isExecutorThread(Thread thread) {
      return false;
    }

    @Override
    public void execute(Runnable task) {
      task.run();
    }
  }
}
