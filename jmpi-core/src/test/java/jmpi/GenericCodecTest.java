package jmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"ArrayRecordComponent", "JavaUtilDate", "NonApiType"})
class GenericCodecTest {
  private record Pair<A, B>(A first, B second) {}

  private record Batch<T>(T[] items, List<? extends T> more, Pair<T, Batch<T>> next) {}

  private sealed interface Result<V, E> {}

  private record Good<X, Y>(Y value) implements Result<Y, X> {}

  private record Bad<V, E>(E error) implements Result<V, E> {}

  private record Endless<T>(Endless<Pair<T, T>> next) {}

  private record Containers(
      Collection<String> collection,
      Deque<Integer> deque,
      SortedSet<String> sorted,
      HashMap<String, List<Long>> hashed,
      TreeMap<Integer, String> tree,
      ConcurrentMap<String, Integer> concurrent,
      EnumSet<DayOfWeek> days,
      EnumMap<DayOfWeek, Integer> hours,
      Map.Entry<String, Integer> entry) {}

  private sealed interface Shape {}

  private record Dot(DayOfWeek day) implements Shape {}

  private record Stored(
      int step,
      String[] names,
      double[][] grid,
      Map<String, Set<Long>> index,
      Optional<Shape> shape) {}

  private static <T> T copy(Codec<T> codec, T value) {
    return codec.decode(codec.encode(value));
  }

  @SafeVarargs
  private static <T> void arrive(Class<T> type, T... values) {
    for (T value : values) {
      assertThat(copy(Codec.of(type), value)).isEqualTo(value);
    }
  }

  @Test
  void aGenericRecordTakesItsArgumentsFromTheToken() {
    Codec<Batch<String>> codec = Codec.of(new TypeToken<>() {});
    Batch<String> inner = new Batch<>(new String[0], List.of(), null);
    Batch<String> batch =
        new Batch<>(new String[] {"a", null}, List.of("b"), new Pair<>("c", inner));

    Batch<String> copy = copy(codec, batch);
    assertThat(copy.items()).containsExactly("a", null);
    assertThat(copy)
        .usingRecursiveComparison()
        .ignoringFields("more", "next.second.more")
        .isEqualTo(batch);
    assertThat(copy.more()).isEqualTo(List.of("b"));
  }

  @Test
  void aSealedInterfacePassesItsArgumentsOn() {
    Codec<List<Result<Long, String>>> codec = Codec.of(new TypeToken<>() {});
    List<Result<Long, String>> results = List.of(new Good<>(1L), new Bad<>("no"));
    assertThat(copy(codec, results)).isEqualTo(results);
  }

  @Test
  void otherArgumentsMakeAnotherType() {
    byte[] bytes = Codec.of(new TypeToken<Pair<Long, Long>>() {}).encode(new Pair<>(1L, 2L));
    assertThatThrownBy(() -> Codec.of(new TypeToken<Pair<Long, Double>>() {}).decode(bytes))
        .hasMessageContaining("another type");
  }

  @Test
  <T> void aTypeThatIsNotWhollyKnownIsRefusedWithTheFix() {
    assertThatThrownBy(() -> Codec.of(Pair.class)).hasMessageContaining("new TypeToken");
    assertThatThrownBy(() -> Codec.of(List.class)).hasMessageContaining("new TypeToken");
    assertThatThrownBy(() -> Codec.of(new TypeToken<List<T>>() {}))
        .hasMessageContaining("T is a type variable");
    assertThatThrownBy(() -> Codec.of(new TypeToken<List<?>>() {}))
        .hasMessageContaining("java.lang.Object is no record");
    assertThatThrownBy(() -> Codec.of(new TypeToken<Endless<Long>>() {}))
        .hasMessageContaining("nest over");
  }

  @Test
  void collectionsArriveAsTheirDeclaredTypes() {
    Containers sent =
        new Containers(
            List.of("b", "a"),
            new ArrayDeque<>(List.of(2, 1)),
            new TreeSet<>(Set.of("y", "x")),
            new HashMap<>(Map.of("k", List.of(1L))),
            new TreeMap<>(Map.of(2, "two", 1, "one")),
            new ConcurrentHashMap<>(Map.of("c", 3)),
            EnumSet.of(DayOfWeek.FRIDAY),
            new EnumMap<>(Map.of(DayOfWeek.MONDAY, 8)),
            Map.entry("e", 4));
    assertThat(copy(Codec.of(Containers.class), sent)).hasToString(sent.toString());
  }

  @Test
  void anOrderThatWouldBeLostIsRefused() {
    Codec<SortedSet<Long>> sets = Codec.of(new TypeToken<>() {});
    Codec<Queue<Long>> queues = Codec.of(new TypeToken<>() {});
    assertThatThrownBy(() -> sets.encode(new TreeSet<>(Comparator.reverseOrder())))
        .hasMessageContaining("comparator");
    assertThatThrownBy(() -> queues.encode(new PriorityQueue<>()))
        .hasMessageContaining("PriorityQueue");
  }

  @Test
  void theJdksValuesArriveEqualEvenAtTheirExtremes() {
    ZoneId paris = ZoneId.of("Europe/Paris");
    ZonedDateTime overlap = LocalDateTime.of(2021, 10, 31, 2, 30).atZone(paris);
    arrive(BigInteger.class, BigInteger.ZERO, BigInteger.TEN.pow(99).negate());
    arrive(BigDecimal.class, new BigDecimal("1.500"), new BigDecimal("-1E+400"));
    arrive(Duration.class, Duration.ofMillis(-1), Duration.ofSeconds(Long.MIN_VALUE));
    arrive(Instant.class, Instant.MIN, Instant.MAX);
    arrive(LocalDate.class, LocalDate.MIN, LocalDate.MAX);
    arrive(LocalTime.class, LocalTime.MIN, LocalTime.MAX);
    arrive(LocalDateTime.class, LocalDateTime.MIN, LocalDateTime.MAX);
    arrive(OffsetTime.class, OffsetTime.MIN, OffsetTime.MAX);
    arrive(OffsetDateTime.class, OffsetDateTime.MIN, OffsetDateTime.MAX);
    arrive(ZonedDateTime.class, overlap, overlap.withLaterOffsetAtOverlap());
    arrive(ZoneId.class, paris, ZoneOffset.UTC);
    arrive(ZoneOffset.class, ZoneOffset.MIN);
    arrive(Period.class, Period.of(-1, 14, 40));
    arrive(Year.class, Year.of(Year.MAX_VALUE));
    arrive(YearMonth.class, YearMonth.of(12_345, 6));
    arrive(MonthDay.class, MonthDay.of(2, 29));
    arrive(BitSet.class, new BitSet(), BitSet.valueOf(new long[] {5, -1}));
    arrive(UUID.class, new UUID(-1, 7));
    arrive(Date.class, new Date(-1));
    arrive(Locale.class, Locale.ROOT, Locale.CANADA_FRENCH);
    arrive(Currency.class, Currency.getInstance("CHF"));
    arrive(Charset.class, StandardCharsets.UTF_16LE);
    arrive(URI.class, URI.create("file:/a%20b"));
    arrive(Path.class, Path.of(""), Path.of("/a b/../c"));
    arrive(File.class, new File("a/b"));
    arrive(OptionalInt.class, OptionalInt.empty(), OptionalInt.of(1));
    arrive(OptionalLong.class, OptionalLong.empty(), OptionalLong.of(1));
    arrive(OptionalDouble.class, OptionalDouble.empty(), OptionalDouble.of(Double.NaN));
    assertThatThrownBy(() -> Codec.of(Date.class).encode(new Timestamp(0)))
        .hasMessageContaining("would not arrive as it is");
  }

  /** Checkpoints hold such bytes. These are from release 0.1.0, on a little-endian processor. */
  @Test
  void whatTheFirstReleaseEncodedIsStillReadAndWritten() {
    byte[] stored =
        HexFormat.of()
            .parseHex(
                "69fc346f0101030000000102000000010100000061000001010000000101"
                    + "000000000000000000e03f010100000001010000006b0001010000000109"
                    + "0000000000000001010000000100000000010100000000");
    Codec<Stored> codec = Codec.of(Stored.class);

    Stored value = codec.decode(stored);
    assertThat(value.grid()).isDeepEqualTo(new double[][] {{0.5}});
    assertThat(value.index()).isEqualTo(Map.of("k", Set.of(9L)));
    assertThat(value.shape()).contains(new Dot(DayOfWeek.MONDAY));
    assertThat(codec.encode(value)).isEqualTo(stored);
  }
}
