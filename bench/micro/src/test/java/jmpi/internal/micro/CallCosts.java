package jmpi.internal.micro;

import java.util.concurrent.TimeUnit;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.Op;
import jmpi.Request;
import jmpi.Status;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** What calls cost on one core, in time and in garbage, with no peer to wait for. For JMH. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(value = 1, jvmArgs = "-XX:+UseSerialGC")
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@State(Scope.Thread)
public class CallCosts {
  private final double[] values = new double[1];
  private final Data one = Data.of(values);
  private final Data other = Data.of(new double[1]);
  private final Data longTerms = Data.of(new double[1 << 13]);
  private final Data longSums = Data.of(new double[1 << 13]);
  private Mpi mpi;
  private Communicator world;

  @Setup
  public void open() {
    mpi = Mpi.init();
    world = mpi.world();
  }

  @TearDown
  public void close() {
    mpi.close();
  }

  @Benchmark
  public Data viewOfAnArray() {
    return Data.of(values);
  }

  @Benchmark
  public Status blockingMessageToSelf() {
    return world.sendReceive(one, 0, 0, other, 0, 0);
  }

  @Benchmark
  public void nonblockingMessageToSelf() {
    Request.awaitAll(world.startReceive(other, 0, 0), world.startSend(one, 0, 0));
  }

  @Benchmark
  public void allReduceOnOneRank() {
    world.allReduce(one, other, Op.SUM);
  }

  @Benchmark
  public void sumOf64KiB() {
    Op.SUM.apply(longTerms, longSums);
  }
}
