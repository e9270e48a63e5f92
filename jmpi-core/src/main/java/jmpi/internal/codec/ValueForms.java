package jmpi.internal.codec;

import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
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
import java.util.BitSet;
import java.util.Currency;
import java.util.Date;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The forms of the JDK's value types, each as a text or as primitives that it converts to. */
final class ValueForms {
  private ValueForms() {}

  /** A switch and no table, so that a program loads only the types that it uses. */
  @SuppressWarnings("JavaUtilDate")
  static @Nullable Form of(Class<?> type) {
    return switch (type.getName()) {
      case "java.math.BigInteger" ->
          as(BigInteger.class, byte[].class, BigInteger::toByteArray, BigInteger::new);
      case "java.math.BigDecimal" -> text(BigDecimal.class, BigDecimal::new);
      case "java.time.Duration" ->
          as(
              Duration.class,
              long[].class,
              time -> new long[] {time.getSeconds(), time.getNano()},
              parts -> Duration.ofSeconds(parts[0], parts[1]));
      case "java.time.Instant" -> text(Instant.class, Instant::parse);
      case "java.time.LocalDate" -> text(LocalDate.class, LocalDate::parse);
      case "java.time.LocalDateTime" -> text(LocalDateTime.class, LocalDateTime::parse);
      case "java.time.LocalTime" -> text(LocalTime.class, LocalTime::parse);
      case "java.time.MonthDay" -> text(MonthDay.class, MonthDay::parse);
      case "java.time.OffsetDateTime" -> text(OffsetDateTime.class, OffsetDateTime::parse);
      case "java.time.OffsetTime" -> text(OffsetTime.class, OffsetTime::parse);
      case "java.time.Period" -> text(Period.class, Period::parse);
      case "java.time.Year" -> as(Year.class, Integer.class, Year::getValue, Year::of);
      case "java.time.YearMonth" ->
          as(
              YearMonth.class,
              int[].class,
              month -> new int[] {month.getYear(), month.getMonthValue()},
              parts -> YearMonth.of(parts[0], parts[1]));
      case "java.time.ZonedDateTime" -> text(ZonedDateTime.class, ZonedDateTime::parse);
      case "java.time.ZoneId" -> text(ZoneId.class, ZoneId::of);
      case "java.time.ZoneOffset" -> text(ZoneOffset.class, ZoneOffset::of);
      case "java.util.BitSet" ->
          as(BitSet.class, long[].class, BitSet::toLongArray, BitSet::valueOf);
      case "java.util.Currency" -> text(Currency.class, Currency::getInstance);
      case "java.util.Date" -> checked(Date.class, Long.class, Date::getTime, Date::new);
      case "java.util.Locale" ->
          checked(Locale.class, String.class, Locale::toLanguageTag, Locale::forLanguageTag);
      case "java.util.OptionalDouble" ->
          as(
              OptionalDouble.class,
              double[].class,
              optional -> optional.stream().toArray(),
              some -> DoubleStream.of(some).findFirst());
      case "java.util.OptionalInt" ->
          as(
              OptionalInt.class,
              int[].class,
              optional -> optional.stream().toArray(),
              some -> IntStream.of(some).findFirst());
      case "java.util.OptionalLong" ->
          as(
              OptionalLong.class,
              long[].class,
              optional -> optional.stream().toArray(),
              some -> LongStream.of(some).findFirst());
      case "java.util.UUID" -> text(UUID.class, UUID::fromString);
      case "java.io.File" -> text(File.class, File::new);
      case "java.net.URI" -> text(URI.class, URI::create);
      case "java.nio.charset.Charset" -> text(Charset.class, Charset::forName);
      case "java.nio.file.Path" -> checked(Path.class, String.class, Path::toString, Path::of);
      default -> null;
    };
  }

  private static <T> Form text(Class<T> type, Function<String, T> parse) {
    return as(type, String.class, Object::toString, parse);
  }

  /** For a type with values that the conversion would change, as a Date may be a Timestamp. */
  private static <T, W> Form checked(
      Class<T> type, Class<W> written, Function<T, W> to, Function<W, T> from) {
    Function<T, W> exactly =
        value -> {
          W converted = to.apply(value);
          if (!value.equals(from.apply(converted))) {
            throw new IllegalArgumentException(
                "the " + value.getClass().getName() + " " + value + " would not arrive as it is");
          }
          return converted;
        };
    return as(type, written, exactly, from);
  }

  private static <T, W> Form as(
      Class<T> type, Class<W> written, Function<T, W> to, Function<W, T> from) {
    return Objects.requireNonNull(PlainForms.of(written))
        .as(type, to, value -> from.apply(written.cast(value)));
  }
}
