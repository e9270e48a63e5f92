package jmpi.internal.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The messages are found by reflection, so that none can be added without being tested. */
class MessagesTest {
  private static final List<Class<?>> KINDS = recordsBelow(ControlMessage.class).toList();

  private final Random random = new Random(7);

  private static Stream<Class<?>> recordsBelow(Class<?> type) {
    return type.isRecord()
        ? Stream.of(type)
        : Stream.of(type.getPermittedSubclasses()).flatMap(MessagesTest::recordsBelow);
  }

  @Test
  void everyMessageArrivesAsItWasSent() throws Exception {
    assertThat(KINDS).contains(FromRank.Spawn.class, ToAgent.Start.class);
    for (int round = 0; round < 10 * KINDS.size(); round++) {
      ControlMessage sent = (ControlMessage) any(KINDS.get(round % KINDS.size()));
      assertThat(read(sent, ControlFrames.encode(sent)))
          .hasSameClassAs(sent)
          .usingRecursiveComparison()
          .withEqualsForType(InetAddress::equals, InetAddress.class)
          .isEqualTo(sent);
    }
  }

  @Test
  void damagedMessagesAreReadOrRefusedButNeverCrashTheParser() throws Exception {
    int rounds = 20_000;
    int refused = 0;
    for (int round = 0; round < rounds; round++) {
      ControlMessage sent = (ControlMessage) any(KINDS.get(round % KINDS.size()));
      byte[] bytes = ControlFrames.encode(sent);
      for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(random.nextBoolean() ? 4 : 256);
      }
      try {
        read(
            sent,
            random.nextInt(8) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes);
      } catch (IOException e) {
        refused++;
      }
    }
    assertThat(refused).isStrictlyBetween(rounds / 4, rounds);
  }

  @Test
  void anOversizedFrameIsRefusedAtItsHeader() {
    byte[] header = ByteBuffer.allocate(Integer.BYTES).putInt(ControlFrames.MAX_BYTES + 1).array();
    assertThatThrownBy(() -> ControlFrames.next(new ByteArrayInputStream(header)))
        .isInstanceOf(ProtocolException.class);
  }

  @Test
  void aRankCannotSayWhatOnlyAnAgentMay() {
    assertThatThrownBy(
            () -> read(new FromRank.Closed(), ControlFrames.encode(new FromAgent.Done())))
        .hasMessage("the unknown message Done");
  }

  /** Reads bytes as the receiver of such a message would. */
  private static ControlMessage read(ControlMessage like, byte[] bytes) throws IOException {
    FieldReader in = ControlFrames.next(new ByteArrayInputStream(bytes));
    return switch (like) {
      case FromRank _ -> FromRank.read(in);
      case ToRank _ -> ToRank.read(in);
      case FromAgent _ -> FromAgent.read(in);
      case ToAgent _ -> ToAgent.read(in);
    };
  }

  private Object any(Type type) throws Exception {
    if (type instanceof ParameterizedType generic) {
      Type[] of = generic.getActualTypeArguments();
      List<Object> list = new ArrayList<>();
      Map<Object, Object> map = new LinkedHashMap<>();
      for (int left = random.nextInt(3); left > 0; left--) {
        list.add(any(of[0]));
        map.put(list.getLast(), any(of[of.length - 1]));
      }
      return of.length == 1 ? list : map;
    }
    Class<?> plain = (Class<?>) type;
    if (plain.isSealed() && plain.isInterface()) {
      return any(oneOf(plain.getPermittedSubclasses()));
    }
    if (plain.isRecord()) {
      return anyRecord(plain);
    }
    return switch (plain.getSimpleName()) {
      case "int", "Integer" -> random.nextInt();
      case "long" -> random.nextLong();
      case "boolean" -> random.nextBoolean();
      case "String" -> oneOf(new String[] {"", "a b", "é\n"}) + random.nextInt(100);
      case "byte[]" -> ByteBuffer.allocate(8).putLong(random.nextLong()).array();
      case "InetAddress" -> InetAddress.ofLiteral(oneOf(new String[] {"127.0.0.1", "::1"}));
      default -> oneOf(plain.getEnumConstants());
    };
  }

  private Object anyRecord(Class<?> type) throws Exception {
    List<Object> values = new ArrayList<>();
    List<Class<?>> types = new ArrayList<>();
    for (RecordComponent field : type.getRecordComponents()) {
      boolean absent =
          field.getAnnotatedType().isAnnotationPresent(Nullable.class) && random.nextBoolean();
      values.add(absent ? null : any(field.getGenericType()));
      types.add(field.getType());
    }
    return type.getConstructor(types.toArray(Class<?>[]::new)).newInstance(values.toArray());
  }

  private <T> T oneOf(T[] choices) {
    return choices[random.nextInt(choices.length)];
  }
}
