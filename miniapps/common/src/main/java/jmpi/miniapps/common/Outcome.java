package jmpi.miniapps.common;

import java.util.Map;

/**
 * How a run on threads ended.
 *
 * @param status the exit status
 * @param out what it printed
 * @param err its error message, if any
 * @param figures its results by JSON key; none if it failed
 */
public record Outcome(int status, String out, String err, Map<String, Number> figures) {
  /** One result. */
  public double figure(String key) {
    Number value = figures.get(key);
    if (value == null) {
      throw new IllegalStateException("no figure " + key + "; status " + status + ": " + err);
    }
    return value.doubleValue();
  }
}
