package jmpi;

import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Lets a test say with which program and arguments this JVM seems to have been started. */
final class CommandLine implements BeforeEachCallback, AfterEachCallback {
  private static final String PROPERTY = "sun.java.command";

  private final String real = System.getProperty(PROPERTY);

  static void set(String command) {
    System.setProperty(PROPERTY, command);
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    set("Sample 1 2");
  }

  @Override
  public void afterEach(ExtensionContext context) {
    set(real);
  }
}
