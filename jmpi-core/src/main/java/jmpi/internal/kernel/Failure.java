package jmpi.internal.kernel;

import org.jspecify.annotations.Nullable;

/**
 * Why an operation failed.
 *
 * @param kind the class of error, which the kernel only passes on
 */
public record Failure(Enum<?> kind, String detail, @Nullable Throwable cause) {
  public Failure(Enum<?> kind, String detail) {
    this(kind, detail, null);
  }
}
