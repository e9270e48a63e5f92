package jmpi;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What exists for one primitive type exists for all, and does the same. */
class RegularityTest {
  private static final List<Class<?>> PRIMITIVES =
      List.of(
          byte.class,
          short.class,
          char.class,
          int.class,
          long.class,
          float.class,
          double.class,
          boolean.class);

  private static final String IN_NAME =
      "(?<=of|receive)(Byte|Short|Char|Int|Long|Float|Double|Boolean)";

  private static final int RANKS = 3;

  /** A method with the type of its elements replaced by T. */
  private record Form(String shape, Class<?> element) {
    static Stream<Form> of(Method method) {
      String name = method.getName().replaceFirst(IN_NAME, "T");
      if (!name.equals(method.getName())) {
        return PRIMITIVES.stream()
            .filter(type -> method.getName().toLowerCase(Locale.ROOT).contains(type.getName()))
            .map(type -> new Form(name + " " + spell(method.getReturnType(), type), type));
      }
      Class<?>[] parameters = method.getParameterTypes();
      if (parameters.length == 0 || !elementOf(parameters[0]).isPrimitive()) {
        return Stream.empty();
      }
      Class<?> type = elementOf(parameters[0]);
      String rest = Stream.of(parameters).skip(1).map(Class::getSimpleName).collect(joining(", "));
      String shape =
          "%s(%s; %s) %s"
              .formatted(
                  name, spell(parameters[0], type), rest, spell(method.getReturnType(), type));
      return Stream.of(new Form(shape, type));
    }

    private static String spell(Class<?> type, Class<?> element) {
      return type.getSimpleName().replace(element.getName(), "T");
    }

    private static Class<?> elementOf(Class<?> type) {
      return type.isArray() ? elementOf(type.componentType()) : type;
    }
  }

  @Test
  void everyFormExistsForAllEightTypes() {
    Map<String, Set<Class<?>>> forms =
        Stream.of(Communicator.class, Data.class, Op.class, Window.class, ParallelFile.class)
            .flatMap(type -> Stream.of(type.getMethods()))
            .flatMap(Form::of)
            .collect(groupingBy(Form::shape, mapping(Form::element, toSet())));
    // Ranks, offsets and flags are of these types too, and no elements.
    forms.values().removeIf(types -> types.size() == 1 && !types.contains(double.class));
    forms.keySet().removeIf(shape -> shape.startsWith("agree("));

    assertThat(forms)
        .allSatisfy((shape, types) -> assertThat(types).as(shape).hasSameElementsAs(PRIMITIVES))
        .containsKeys("of(T[][]; ) Data", "ofTs Op", "receiveT T", "receiveTs T[]");
    assertThat(forms.keySet())
        .filteredOn(shape -> shape.contains("(T;"))
        .hasSize(8)
        .allSatisfy(
            ofValue ->
                assertThat(forms)
                    .containsKey(ofValue.replace("(T;", "(T[];").replaceFirst(" T$", " T[]")));
  }

  @Test
  void everyFormGivesTheSameNumbersInEveryType() {
    Mpi.run(
        RANKS,
        world -> {
          for (Class<?> type : PRIMITIVES) {
            Calls calls = new Calls(world, type);
            calls.onValues();
            calls.onArrays();
            calls.pointToPoint();
          }
        });
  }

  /** Calls by name. A boolean stands for whether its number is odd, so that XOR is its sum. */
  private record Calls(Communicator world, Class<?> type) {
    void onValues() throws Exception {
      int rank = world.rank();
      Object mine = value(rank + 2);
      for (Op sum : List.of(sum(), ownSum())) {
        assertThat(call("reduce", mine, sum, 1)).isEqualTo(value(rank == 1 ? 9 : 0));
        assertThat(call("allReduce", mine, sum)).isEqualTo(value(9));
        assertThat(call("scan", mine, sum)).isEqualTo(value(new int[] {2, 5, 9}[rank]));
        assertThat(call("exclusiveScan", mine, sum)).isEqualTo(value(new int[] {0, 2, 5}[rank]));
      }
      assertThat(call("broadcast", mine, 1)).isEqualTo(value(3));
      assertThat(call("gather", mine, 2)).isEqualTo(rank == 2 ? array(2, 3, 4) : array());
      assertThat(call("allGather", mine)).isEqualTo(array(2, 3, 4));
      assertThat(call("scatter", rank == 1 ? array(7, 8, 9) : array(), 1))
          .isEqualTo(value(7 + rank));
    }

    void onArrays() throws Exception {
      int rank = world.rank();
      for (Op sum : List.of(sum(), ownSum())) {
        Object both = array(rank, 1);
        assertThat(call("allReduce", both, sum)).isSameAs(both).isEqualTo(array(3, 3));
        assertThat(call("reduce", array(rank, 1), sum, 2))
            .isEqualTo(rank == 2 ? array(3, 3) : array());
        assertThat(call("scan", array(2, 1), sum)).isEqualTo(array(2 * rank + 2, rank + 1));
        assertThat(call("exclusiveScan", array(2, 1), sum)).isEqualTo(array(2 * rank, rank));
        assertThat(call("reduceScatter", array(1, 2, 3), sum)).isEqualTo(array(3 * rank + 3));
      }
      Object filled = array(rank, 5);
      assertThat(call("broadcast", filled, 1)).isSameAs(filled).isEqualTo(array(1, 5));
      assertThat(call("gather", array(rank, 7), 0))
          .isEqualTo(rank == 0 ? array(0, 7, 1, 7, 2, 7) : array());
      assertThat(call("allGather", array(rank, 7))).isEqualTo(array(0, 7, 1, 7, 2, 7));
      Object ragged = array(rank, _ -> rank);
      assertThat(call("gatherVarying", ragged, 0)).isEqualTo(rank == 0 ? array(1, 2, 2) : array());
      assertThat(call("allGatherVarying", ragged)).isEqualTo(array(1, 2, 2));
      assertThat(call("scatterVarying", rank == 2 ? array(5, i -> i) : array(), 2))
          .isEqualTo(List.of(array(0, 1), array(2, 3), array(4)).get(rank));
      assertThat(call("allToAll", array(RANKS, to -> 3 * rank + to)))
          .isEqualTo(array(RANKS, from -> 3 * from + rank));
      assertThat(call("allToAllVarying", array(rank, rank + 1, 9), new long[] {2, 0, 1}))
          .isEqualTo(List.of(array(0, 1, 1, 2, 2, 3), array(), array(9, 9, 9)).get(rank));
    }

    void pointToPoint() throws Exception {
      String name = type.getName();
      String receive = "receive" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
      if (world.rank() == 0) {
        call("send", value(5), 1, 0);
        call("send", array(1, 2, 3), 1, 0);
        call("send", array(), 1, 0);
      } else if (world.rank() == 1) {
        assertThat(call(receive, 0, 0)).isEqualTo(value(5));
        assertThat(call(receive + "s", 0, 0)).isEqualTo(array(1, 2, 3));
        assertThat(call(receive + "s", 0, 0)).isEqualTo(array());
      }
    }

    private Op sum() {
      return type == boolean.class ? Op.LOGICAL_XOR : Op.SUM;
    }

    private Op ownSum() {
      return switch (type.getName()) {
        case "byte" -> Op.ofBytes(Integer::sum);
        case "short" -> Op.ofShorts(Integer::sum);
        case "char" -> Op.ofChars(Integer::sum);
        case "int" -> Op.ofInts(Integer::sum);
        case "long" -> Op.ofLongs(Long::sum);
        case "float" -> Op.ofFloats(Double::sum);
        case "double" -> Op.ofDoubles(Double::sum);
        default -> Op.ofBooleans(Boolean::logicalXor);
      };
    }

    private Object call(String name, Object... arguments) throws Exception {
      Class<?>[] types = Arrays.stream(arguments).map(this::declared).toArray(Class<?>[]::new);
      return Communicator.class.getMethod(name, types).invoke(world, arguments);
    }

    private Class<?> declared(Object argument) {
      return switch (argument) {
        case Op _ -> Op.class;
        case Integer _ -> int.class;
        default -> argument.getClass().isArray() ? argument.getClass() : type;
      };
    }

    private Object value(int number) {
      return Array.get(array(number), 0);
    }

    private Object array(int length, IntUnaryOperator numbers) {
      return array(IntStream.range(0, length).map(numbers).toArray());
    }

    private Object array(int... numbers) {
      Object array = Array.newInstance(type, numbers.length);
      for (int i = 0; i < numbers.length; i++) {
        if (type == boolean.class) {
          Array.setBoolean(array, i, numbers[i] % 2 == 1);
        } else if (type == char.class) {
          Array.setChar(array, i, (char) numbers[i]);
        } else {
          Array.setByte(array, i, (byte) numbers[i]);
        }
      }
      return array;
    }
  }
}
