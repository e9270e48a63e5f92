package jmpi.queue.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import jmpi.internal.text.CommandException;
import jmpi.queue.jobs.Tasks;
import jmpi.queue.store.QueueFolder;

/** The Unix socket in the queue's folder. A caller sends one JSON object, and reads one. */
public final class QueueSocket {
  private interface Opener<T> {
    T open(UnixDomainSocketAddress address) throws IOException;
  }

  private static final Gson GSON = new Gson();
  private static final long RETRY_MILLIS = 100;
  private static final long LAST_ANSWERS_MILLIS = 2000;

  private QueueSocket() {}

  /** A socket's path may have only about 100 bytes, so it is reached through a link. */
  private static <T> T open(QueueFolder folder, Opener<T> opener) throws IOException {
    Path near = Files.createTempDirectory("jmpiq-");
    Path link = near.resolve("q");
    try {
      Files.createSymbolicLink(link, folder.path());
      return opener.open(UnixDomainSocketAddress.of(link.resolve(folder.socket().getFileName())));
    } finally {
      Files.deleteIfExists(link);
      Files.delete(near);
    }
  }

  /** Answers callers in the background. Closing it lets answers that are on their way leave. */
  static Closeable serve(QueueFolder folder, Function<Request, String> queue) throws IOException {
    Files.deleteIfExists(folder.socket());
    ServerSocketChannel server =
        open(folder, ServerSocketChannel.open(StandardProtocolFamily.UNIX)::bind);
    ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor();
    Tasks.start(
        () -> {
          while (server.isOpen()) {
            try {
              SocketChannel caller = server.accept();
              callers.execute(() -> answer(caller, queue));
            } catch (IOException | RejectedExecutionException closedOrOutOfFiles) {
              Thread.sleep(RETRY_MILLIS);
            }
          }
        });
    return () -> {
      server.close();
      Files.delete(folder.socket());
      callers.shutdown();
      try {
        callers.awaitTermination(LAST_ANSWERS_MILLIS, TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    };
  }

  private static void answer(SocketChannel caller, Function<Request, String> queue) {
    try (caller) {
      Request.Answer answer;
      try {
        Request request = GSON.fromJson(read(caller), Request.class);
        if (request == null) {
          return; // It only looked whether the queue runs.
        }
        if (request.verb() == null) {
          throw new JsonParseException("an unknown verb");
        }
        answer = new Request.Answer(0, queue.apply(request));
      } catch (CommandException e) {
        answer = new Request.Answer(e.status(), e.getMessage());
      } catch (JsonParseException e) {
        answer = new Request.Answer(CommandException.FAILED, "the queue is of another release");
      }
      write(caller, answer);
    } catch (IOException ignored) {
      // The caller has stopped waiting.
    }
  }

  /** Gives the queue's answer, or throws its complaint. */
  public static String call(QueueFolder folder, Request request) {
    Request.Answer answer = null;
    try (SocketChannel queue = connect(folder)) {
      write(queue, request);
      answer = GSON.fromJson(read(queue), Request.Answer.class);
    } catch (IOException | JsonParseException ignored) {
      // That is no answer.
    }
    if (answer == null) {
      throw CommandException.failed("the queue ended before it answered; see jmpiq list");
    }
    if (answer.status() != 0) {
      throw answer.status() == CommandException.BAD_INPUT
          ? CommandException.badInput(answer.text())
          : CommandException.failed(answer.text());
    }
    return answer.text();
  }

  private static SocketChannel connect(QueueFolder folder) {
    try {
      return open(folder, SocketChannel::open);
    } catch (IOException e) {
      throw notRunning(folder);
    }
  }

  public static CommandException notRunning(QueueFolder folder) {
    return CommandException.failed(
        "the queue in " + folder.path() + " is not running on this machine; run jmpiq start");
  }

  public static boolean isRunning(QueueFolder folder) {
    try {
      open(folder, SocketChannel::open).close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private static String read(SocketChannel channel) throws IOException {
    return new String(Channels.newInputStream(channel).readAllBytes(), UTF_8);
  }

  private static void write(SocketChannel channel, Object message) throws IOException {
    Channels.newOutputStream(channel).write(GSON.toJson(message).getBytes(UTF_8));
    channel.shutdownOutput();
  }
}
