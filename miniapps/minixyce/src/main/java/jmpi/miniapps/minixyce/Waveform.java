package jmpi.miniapps.minixyce;

import java.util.Arrays;

/** A source's voltage or current over time. */
sealed interface Waveform {
  double at(double time);

  /** {@code DC}. */
  record Constant(double value) implements Waveform {
    @Override
    public double at(double time) {
      return value;
    }
  }

  /** {@code SINE}; the phase is in radians. */
  record Sine(double offset, double amplitude, double frequency, double phase) implements Waveform {
    @Override
    public double at(double time) {
      return offset + amplitude * Math.sin(2 * Math.PI * frequency * time + phase);
    }
  }

  /** {@code FM}: a carrier whose phase swings by {@code index} at the signal's frequency. */
  record Modulated(double offset, double amplitude, double carrier, double index, double signal)
      implements Waveform {
    @Override
    public double at(double time) {
      double swing = index * Math.sin(2 * Math.PI * signal * time);
      return offset + amplitude * Math.sin(2 * Math.PI * carrier * time + swing);
    }
  }

  /** {@code PULSE}: five phases that repeat, the delay among them. */
  record Pulse(
      double low, double high, double delay, double rise, double width, double fall, double rest)
      implements Waveform {
    double period() {
      return delay + rise + width + fall + rest;
    }

    @Override
    public double at(double time) {
      double t = time - Math.floor(time / period()) * period();
      double fallStart = delay + rise + width;
      if (t <= delay || t > fallStart + fall) {
        return low;
      }
      if (t <= delay + rise) {
        return low + (high - low) * (t - delay) / rise;
      }
      return t <= fallStart ? high : high + (low - high) * (t - fallStart) / fall;
    }
  }

  /** {@code PWL}: straight lines between points in order of time, and level beyond both ends. */
  final class Polyline implements Waveform {
    private final double[] times;
    private final double[] values;

    Polyline(double[] times, double[] values) {
      this.times = times;
      this.values = values;
    }

    @Override
    public double at(double time) {
      if (time <= times[0]) {
        return values[0];
      }
      if (time >= times[times.length - 1]) {
        return values[values.length - 1];
      }
      int found = Arrays.binarySearch(times, time);
      if (found >= 0) {
        return values[found];
      }
      int next = -found - 1;
      double part = (time - times[next - 1]) / (times[next] - times[next - 1]);
      return values[next - 1] + (values[next] - values[next - 1]) * part;
    }
  }
}
