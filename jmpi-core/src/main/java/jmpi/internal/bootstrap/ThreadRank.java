package jmpi.internal.bootstrap;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import jmpi.MpiException;
import jmpi.internal.control.FromRank;
import org.jspecify.annotations.Nullable;

/** One rank that runs as threads of a shared JVM, and ends as a process of its own would. */
final class ThreadRank {
  private final LaunchedJob job;
  private final RankClassLoader loader;
  private final ThreadGroup group;
  private final CountDownLatch ended = new CountDownLatch(1);

  ThreadRank(LaunchedJob job, URL[] classPath) {
    this.job = job;
    loader = new RankClassLoader(classPath, this);
    group = new ThreadGroup("rank-" + job.rank());
  }

  /** The rank of the calling thread, or on a thread that ranks share, of the calling code. */
  static Optional<ThreadRank> find() {
    if (Thread.currentThread().getContextClassLoader() instanceof RankClassLoader own) {
      return Optional.of(own.rank());
    }
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .map(frame -> frame.getDeclaringClass().getClassLoader())
                    .filter(RankClassLoader.class::isInstance)
                    .map(found -> ((RankClassLoader) found).rank())
                    .findFirst());
  }

  static ThreadRank current() {
    return find()
        .orElseThrow(() -> new MpiException(MpiException.Kind.STATE, "this thread is no rank's"));
  }

  LaunchedJob job() {
    return job;
  }

  void start(String mainClass, List<String> words) {
    String rank = Integer.toString(job.rank());
    String[] arguments =
        words.stream()
            .map(word -> word.equals(ThreadRanks.RANK_ARGUMENT) ? rank : word)
            .toArray(String[]::new);
    Thread main = new Thread(group, () -> run(mainClass, arguments), group.getName());
    main.setContextClassLoader(loader);
    main.start();
  }

  @SuppressWarnings("ThreadJoinLoop") // The loop finds an unjoined thread again.
  private void run(String mainClass, String[] arguments) {
    try {
      callMain(Class.forName(mainClass, false, loader), arguments);
    } catch (InvocationTargetException e) {
      job.threw(Objects.requireNonNullElse(e.getCause(), e));
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      job.threw(e);
    }
    for (Thread other = otherUserThread(); other != null; other = otherUserThread()) {
      try {
        other.join();
      } catch (InterruptedException ignored) {
        // A JVM would wait for the thread all the same.
      }
    }
    end(0);
  }

  /** Calls any of the forms of main that the java command would. */
  static void callMain(Class<?> type, String[] arguments) throws ReflectiveOperationException {
    Method withArguments = findMain(type, String[].class);
    Method main = withArguments != null ? withArguments : findMain(type);
    if (main == null) {
      throw new NoSuchMethodException(type.getName() + " has no main method");
    }
    Object instance = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    main.setAccessible(true);
    main.invoke(instance, withArguments != null ? new Object[] {arguments} : new Object[0]);
  }

  private static @Nullable Method findMain(Class<?> type, Class<?>... parameters) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      try {
        return owner.getDeclaredMethod("main", parameters);
      } catch (NoSuchMethodException ignored) {
        // It may be inherited.
      }
    }
    return null;
  }

  private @Nullable Thread otherUserThread() {
    Thread[] threads = new Thread[2 * group.activeCount() + 1];
    int count = group.enumerate(threads);
    for (int i = 0; i < count; i++) {
      if (!threads[i].isDaemon() && !threads[i].equals(Thread.currentThread())) {
        return threads[i];
      }
    }
    return null;
  }

  void end(int status) {
    if (status == 0) {
      job.ending().closeIfLeftToUs();
    }
    job.ending().announceClose(status == 0);
    job.channel().send(new FromRank.Exited(status, false));
    job.ending().awaitRelease();
    ended.countDown();
  }

  void awaitEnd() throws InterruptedException {
    ended.await();
  }
}
