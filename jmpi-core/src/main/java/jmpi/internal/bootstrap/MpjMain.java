package jmpi.internal.bootstrap;

import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Objects;

/**
 * Starts a program for MPJ Express in a JVM of its own. There the context class loader is a {@link
 * URLClassLoader} whose second entry is the first of the user's class path, and programs rely on
 * it.
 */
public final class MpjMain {
  private MpjMain() {}

  /** Takes the class path to show, a main class and its arguments. */
  public static void main(String[] words) throws Throwable {
    ClassLoader system = ClassLoader.getSystemClassLoader();
    URL[] classPath = ThreadRanks.urls(words[0]);
    Thread.currentThread().setContextClassLoader(new Listing(classPath, system));
    try {
      ThreadRank.callMain(
          Class.forName(words[1], false, system), Arrays.copyOfRange(words, 2, words.length));
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNullElse(e.getCause(), e);
    }
  }

  /** Only lists the entries: its parent has them, and a resource must not be found twice. */
  private static final class Listing extends URLClassLoader {
    private final URL[] classPath;

    Listing(URL[] classPath, ClassLoader parent) {
      super(new URL[0], parent);
      this.classPath = classPath;
    }

    @Override
    public URL[] getURLs() {
      return classPath.clone();
    }
  }
}
