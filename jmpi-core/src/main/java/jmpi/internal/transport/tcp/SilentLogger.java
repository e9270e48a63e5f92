package jmpi.internal.transport.tcp;

import io.netty.util.internal.logging.AbstractInternalLogger;

/** Keeps our relocated copy of Netty from finding, starting or writing to the user's logging. */
final class SilentLogger extends AbstractInternalLogger {
  private static final long serialVersionUID = 1L;

  SilentLogger(String name) {
    super(name);
  }

  @Override
  public boolean isTraceEnabled() {
    return false;
  }

  @Override
  public void trace(String message) {}

  @Override
  public void trace(String message, Throwable cause) {}

  @Override
  public void trace(String format, Object value) {}

  @Override
  public void trace(String format, Object first, Object second) {}

  @Override
  public void trace(String format, Object... values) {}

  @Override
  public boolean isDebugEnabled() {
    return false;
  }

  @Override
  public void debug(String message) {}

  @Override
  public void debug(String message, Throwable cause) {}

  @Override
  public void debug(String format, Object value) {}

  @Override
  public void debug(String format, Object first, Object second) {}

  @Override
  public void debug(String format, Object... values) {}

  @Override
  public boolean isInfoEnabled() {
    return false;
  }

  @Override
  public void info(String message) {}

  @Override
  public void info(String message, Throwable cause) {}

  @Override
  public void info(String format, Object value) {}

  @Override
  public void info(String format, Object first, Object second) {}

  @Override
  public void info(String format, Object... values) {}

  @Override
  public boolean isWarnEnabled() {
    return false;
  }

  @Override
  public void warn(String message) {}

  @Override
  public void warn(String message, Throwable cause) {}

  @Override
  public void warn(String format, Object value) {}

  @Override
  public void warn(String format, Object first, Object second) {}

  @Override
  public void warn(String format, Object... values) {}

  @Override
  public boolean isErrorEnabled() {
    return false;
  }

  @Override
  public void error(String message) {}

  @Override
  public void error(String message, Throwable cause) {}

  @Override
  public void error(String format, Object value) {}

  @Override
  public void error(String format, Object first, Object second) {}

  @Override
  public void error(String format, Object... values) {}
}
