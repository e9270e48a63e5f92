package jmpi.internal.bench.model;

import static jmpi.internal.bench.Call.file;
import static jmpi.internal.bench.Call.jmpibench;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import jmpi.internal.bench.Call;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PredictTest {
  @TempDir Path folder;
  private Path model;

  /** Hosts of 4 cores. A message takes 1 us + 1 ns a byte within one, and 20 times that between. */
  @BeforeEach
  void writeModel() {
    List<Sample> samples = new ArrayList<>();
    for (Sample.Link link : Sample.Link.values()) {
      for (Sample.Pattern pattern :
          EnumSet.range(Sample.Pattern.PINGPONG, Sample.Pattern.COMBINE)) {
        for (long bytes : new long[] {8, 1000, 1_000_000}) {
          double factor = pattern.isLocal() ? 1e-4 : link == Sample.Link.HOST ? 1 : 20;
          samples.add(new Sample(link, pattern, 2, bytes, factor * (1 + bytes / 1000.0)));
        }
      }
    }
    model = folder.resolve("model.csv");
    new SampleFile(samples, List.of(), 4, "").write(model);
  }

  private Call predict(Object what, int ranks, long size) {
    return jmpibench(
        "model",
        "predict",
        what,
        "--model",
        model,
        "--ranks",
        ranks,
        "--size",
        size,
        "--format=csv");
  }

  private double microseconds(Object what, int ranks, long size) {
    return 1e6
        * Double.parseDouble(predict(what, ranks, size).column("predicted_seconds").getFirst());
  }

  @ParameterizedTest
  @CsvSource({"pingpong, 2, 2", "exchange, 4, 2", "exchange, 8, 40", "fanout, 4, 6", "fanin, 4, 6"})
  void patternsCostWhatTheirMessagesAddUpTo(String pattern, int ranks, double expected) {
    assertThat(microseconds(pattern, ranks, 1000)).isCloseTo(expected, withinPercentage(1));
  }

  @Test
  void newerSamplesOnBothSidesOfASizeSetItsPrediction() {
    Machine machine = new Machine(SampleFile.read(model));
    List<Sample> around = machine.samplesAround(Operation.EXCHANGE, 5000);
    assertThat(around).extracting(Sample::bytes).containsOnly(1000L, 1_000_000L);
    Machine slower =
        machine.asOf(around.stream().map(s -> s.taking(3 * s.microseconds())).toList());
    assertThat(Program.named("exchange").demand(slower, 5000, 2, 2, 1).communication())
        .isCloseTo(3 * 6e-6, withinPercentage(1));
  }

  @Test
  void longExchangeCostsWhatWasMeasured() {
    assertThat(microseconds("exchange", 2, 1_000_000)).isCloseTo(1001, withinPercentage(1));
  }

  @Test
  void smallAllReduceCostsOneMoreNetworkRoundForTwiceTheHosts() {
    assertThat(microseconds("allreduce", 1024, 8) - microseconds("allreduce", 512, 8))
        .isCloseTo(20, withinPercentage(10));
  }

  @ParameterizedTest
  @EnumSource(Operation.class)
  void everyOperationIsPredictedAndLabelledSo(Operation operation) {
    assertThat(microseconds(operation, 13, 100_001)).isPositive();
    assertThat(jmpibench("model", "predict", operation, "--model", model, "--ranks=13").out())
        .startsWith("Predicted, not measured");
  }

  @Test
  void programAddsItsPhasesAndItsGroupsCrossHostsByTheirStride() {
    String text =
        """
        work-seconds = 1e-6
        [[phase]]
        repeat = "sqrt(p)"
        work = "n/p"
        operation = "exchange"
        bytes = 1000
        group = "sqrt(p)"
        """;
    Path rows = file(folder, "rows.toml", text);
    Path columns = file(folder, "columns.toml", text + "stride = 'sqrt(p)'");
    assertThat(microseconds(rows, 16, 160)).isCloseTo(4 * (10 + 2), withinPercentage(1));
    assertThat(microseconds(columns, 16, 160)).isCloseTo(4 * (10 + 40), withinPercentage(1));
    assertThat(predict(rows, 8, 160).err()).contains("rows.toml:7: group is 2.828");
  }

  @ParameterizedTest
  @CsvSource({
    "work = \"n*\", :2: work 'n*' is no formula",
    "work = \"m\", :2: work 'm' is no formula",
    "work = \"1/(p-4)\", :2: work is NaN",
    "operation = \"shuffle\", :2: operation must be one of",
    "operation = \"gather\", :2: operation and bytes go together",
    "[kind.force], :2: describe a kind under",
    "work = 1, give --work-seconds"
  })
  void faultInADescriptionIsNamed(String line, String message) {
    Call call = predict(file(folder, "p.toml", "[[phase]]\n" + line), 4, 8);
    assertThat(call.status()).isEqualTo(2);
    assertThat(call.err()).contains(message);
  }

  private void addRows(String rows) throws IOException {
    Files.writeString(model, rows, StandardOpenOption.APPEND);
  }

  @Test
  void measuredCollectiveCorrectsItsSimulationBetweenSizesAndAtMoreRanks() throws IOException {
    double atTwo = microseconds("allgather", 2, 1000);
    double atFour = microseconds("allgather", 4, 1000);
    double overNetwork = microseconds("allgather", 8, 1000);
    addRows("host,allgather,2,1000," + 2 * atTwo + ",4,2\n");
    addRows("host,allgather,2,3000," + 6 * atTwo + ",4,2\n");

    assertThat(microseconds("allgather", 2, 1000)).isCloseTo(2 * atTwo, withinPercentage(1));
    assertThat(microseconds("allgather", 2, 2000)).isCloseTo(4 * atTwo, withinPercentage(1));
    assertThat(microseconds("allgather", 4, 1000)).isCloseTo(2 * atFour, withinPercentage(1));
    assertThat(microseconds("allgather", 8, 1000)).isEqualTo(overNetwork);
  }

  @Test
  void eachKindOfWorkCostsWhatWasMeasuredWithTheNearestRanksOnAHost() throws IOException {
    String text =
        """
        kind.Given_Cost.seconds = 1e-6
        [[phase]]
        kind = "force"
        work = "n / p"
        [[phase]]
        kind = "given-cost"
        work = "max(n, 7)"
        """;
    Path program = file(folder, "md.toml", text);
    assertThat(predict(program, 1, 12).err()).contains("no cost for force", "model fit");
    addRows("work,force,1,,10,4,2,md\nwork,force,4,,30,4,2,md\nwork,force,3,,99,4,2,other\n");
    assertThat(microseconds(program, 1, 12)).isCloseTo(12 * 10 + 12, withinPercentage(1));
    assertThat(microseconds(program, 3, 12)).isCloseTo(4 * 30 + 12, withinPercentage(1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"minife", "minimd", "cloverleaf", "minixyce", "laplace"})
  void shippedModelDividesItsWorkAmongTheRanksAndSendsOnlyAmongSeveral(String name) {
    Program program = Program.named(name);
    Machine machine = new Machine(SampleFile.read(model));
    Demand one = program.demand(machine, 1000, 1, 4, 1);
    Demand many = program.demand(machine, 1000, 64, 4, 1);
    assertThat(one.communication()).isZero();
    assertThat(many.communication()).isPositive();
    String kind = program.kinds().getFirst().name();
    assertThat(many.units(kind)).isCloseTo(one.units(kind) / 64, withinPercentage(5));
    assertThat(program.sizes(List.of(), "sizes"))
        .isNotEmpty()
        .doesNotContainAnyElementsOf(program.sizes(List.of(), "fit-sizes"));
  }

  @Test
  void modelAndProgramOfFormatOneGiveThePredictionThatTheyDid() {
    Call call =
        jmpibench(
            "model",
            "predict",
            Call.FORMAT_1.resolve("program.toml"),
            "--model",
            Call.FORMAT_1.resolve("model.csv"),
            "--ranks=4,64",
            "--size=64",
            "--work-seconds=1e-9",
            "--format=csv");
    assertThat(call.column("predicted_seconds")).containsExactly("0.000183", "0.000832");
  }

  @Test
  void modelAndProgramOfFormatTwoGiveThePredictionThatTheyDid() {
    Call call =
        jmpibench(
            "model",
            "predict",
            Call.FORMAT_2.resolve("program.toml"),
            "--model",
            Call.FORMAT_2.resolve("model.csv"),
            "--ranks=2",
            "--size=1000",
            "--format=csv");
    assertThat(call.column("predicted_seconds")).containsExactly("8.128");
  }

  @Test
  void tooManyRanksAreRefusedBeforeTheyAreSimulated() {
    assertThat(predict("alltoall", 1_000_000, 8).err()).contains("for at most");
  }

  @Test
  void fitOfAStoredFileMeasuresNothingAndPlotsEachCurve() {
    Call call = jmpibench("model", "fit", "--model", model, "--format=csv", "--plots", folder);
    assertThat(call.rows().getFirst())
        .containsEntry("latency_us", "1.000")
        .containsEntry("per_byte_ns", "1.0000");
    assertThat(folder.resolve("fanin-over-the-network.svg")).exists();
  }
}
