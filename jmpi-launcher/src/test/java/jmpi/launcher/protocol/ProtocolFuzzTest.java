package jmpi.launcher.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.control.Assignment;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.control.HostAddresses;
import jmpi.internal.control.HostSurvey;
import jmpi.internal.control.JobDescription;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.JvmSharing;
import jmpi.internal.control.NetworkRules;
import jmpi.internal.control.Program;
import jmpi.internal.control.Supervision;
import jmpi.internal.control.World;
import org.junit.jupiter.api.Test;

class ProtocolFuzzTest {
  private static final int ROUNDS = 30_000;
  private static final List<InetAddress> ADDRESSES =
      List.of(InetAddress.ofLiteral("127.0.0.1"), InetAddress.ofLiteral("::1"));
  private static final List<String> WORDS = List.of("a b", "", "é\n");
  private static final Assignment ASSIGNMENT =
      new Assignment(
          new JobPlan(
              new JobDescription(
                  "id",
                  "00ff",
                  List.of(0, 1),
                  List.of(0, 1),
                  WORDS,
                  List.of(ADDRESSES),
                  Map.of("a", "b")),
              List.of(
                  new Program(
                      "java",
                      true,
                      WORDS,
                      List.of("cp"),
                      List.of("Main"),
                      List.of("x"),
                      List.of("lib"),
                      false,
                      true,
                      Map.of("V", "1"),
                      "/",
                      true,
                      List.of("/input"))),
              List.of(0, 0),
              JvmSharing.ALL,
              WORDS,
              new NetworkRules(List.of("lo"), List.of(), 1, 2, 3),
              Supervision.DEFAULT,
              new World(1, 1, 0),
              true),
          1,
          Map.of("here", "there"));

  private static byte[] bytesOf(Frame frame) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    frame.write(out);
    return out.toByteArray();
  }

  private static Object parse(byte[] bytes) throws IOException {
    Frame frame = Frame.read(new ByteArrayInputStream(bytes));
    return switch (frame.kind()) {
      case PEERS -> HostAddresses.readAll(frame.fields());
      case SURVEYED -> HostSurvey.read(frame.fields());
      default -> Assignment.read(frame.fields());
    };
  }

  @Test
  void anAssignmentArrivesAsItWasSent() throws IOException {
    assertThat(parse(bytesOf(Frame.of(FrameKind.START, ASSIGNMENT.write(new FieldWriter())))))
        .isEqualTo(ASSIGNMENT);
  }

  @Test
  void damagedFramesAreReadOrRefusedButNeverCrashTheParser() throws IOException {
    List<byte[]> samples =
        List.of(
            bytesOf(Frame.of(FrameKind.START, ASSIGNMENT.write(new FieldWriter()))),
            bytesOf(
                Frame.of(
                    FrameKind.PEERS,
                    HostAddresses.writeAll(List.of(new HostAddresses(ADDRESSES, 9))))),
            bytesOf(Frame.of(FrameKind.SURVEYED, new HostSurvey(List.of(1), WORDS).write())));
    Random random = new Random(7);
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      byte[] bytes = samples.get(round % samples.size()).clone();
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(random.nextBoolean() ? 4 : 256);
      }
      try {
        parse(random.nextInt(8) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes);
      } catch (IOException e) {
        refused++;
      }
    }

    assertThat(refused).isStrictlyBetween(ROUNDS / 4, ROUNDS);
  }

  @Test
  void anOversizedFrameIsRefusedAtItsHeader() {
    byte[] header = ByteBuffer.allocate(9).putInt(5, Frame.MAX_BODY_BYTES + 1).array();

    assertThatThrownBy(() -> parse(header)).isInstanceOf(ProtocolException.class);
  }

  @Test
  void whatALoginScriptPrintsIsSkipped() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes("Welcome\n\0jmpi \0".getBytes(UTF_8));
    Greeting.write(out);
    out.write(42);
    InputStream in = new ByteArrayInputStream(out.toByteArray());

    Greeting.await(in);

    assertThat(in.read()).isEqualTo(42);
  }
}
