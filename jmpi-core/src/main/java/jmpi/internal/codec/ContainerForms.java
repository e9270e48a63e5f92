package jmpi.internal.codec;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The forms of arrays of objects, and of the JDK's collections, maps and optionals. */
final class ContainerForms {
  /** A value arrives as the first of these that its declared type allows. */
  private static final List<Class<?>> IMPLEMENTATIONS =
      List.of(
          ArrayList.class,
          LinkedHashSet.class,
          LinkedHashMap.class,
          TreeSet.class,
          TreeMap.class,
          LinkedList.class,
          ArrayDeque.class,
          PriorityQueue.class,
          ConcurrentHashMap.class,
          ConcurrentSkipListMap.class,
          ConcurrentSkipListSet.class,
          ConcurrentLinkedQueue.class,
          ConcurrentLinkedDeque.class,
          CopyOnWriteArrayList.class,
          EnumSet.class,
          EnumMap.class);

  private interface Maker {
    Object make() throws ReflectiveOperationException;
  }

  private ContainerForms() {}

  static @Nullable Form of(DeclaredType type, FormBuilder builder)
      throws ReflectiveOperationException {
    Class<?> raw = type.raw();
    if (raw.isArray()) {
      return array(raw, builder.formOf(type.argument(0)));
    } else if (raw == Optional.class) {
      return list(builder.formOf(type.argument(0)))
          .as(
              Optional.class,
              optional -> ((Optional<?>) optional).stream().toList(),
              items -> ((List<?>) items).stream().findFirst());
    } else if (raw == Map.Entry.class) {
      return entry(builder.formOf(type.argument(0)), builder.formOf(type.argument(1)));
    }
    boolean isMap = Map.class.isAssignableFrom(raw);
    if (isMap || Collection.class.isAssignableFrom(raw)) {
      for (Class<?> implementation : IMPLEMENTATIONS) {
        if (raw.isAssignableFrom(implementation)) {
          Form first = builder.formOf(type.argument(0));
          Maker maker = makerOf(implementation, type.argument(0).raw());
          return isMap
              ? map(raw, first, builder.formOf(type.argument(1)), maker)
              : collection(raw, first, maker);
        }
      }
    }
    return null;
  }

  private static Maker makerOf(Class<?> implementation, Class<?> key)
      throws ReflectiveOperationException {
    if (implementation == EnumSet.class) {
      return () -> EnumSet.class.getMethod("noneOf", Class.class).invoke(null, key);
    } else if (implementation == EnumMap.class) {
      return () -> implementation.getConstructor(Class.class).newInstance(key);
    }
    Constructor<?> constructor = implementation.getConstructor();
    return constructor::newInstance;
  }

  private static Form list(Form element) {
    return collection(List.class, element, ArrayList::new);
  }

  private static Form array(Class<?> type, Form element) {
    return list(element)
        .as(
            Object[].class,
            Arrays::asList,
            items ->
                ((List<?>) items).toArray((Object[]) Array.newInstance(type.componentType(), 0)));
  }

  @SuppressWarnings("unchecked") // It is empty, and takes only elements of the declared type.
  private static Form collection(Class<?> declared, Form element, Maker maker) {
    return new Form(
        (out, value) -> {
          checkOrder(declared, value);
          Collection<?> items = (Collection<?>) value;
          out.writeInt(items.size());
          for (Object item : items) {
            out.write(element, item);
          }
        },
        in -> {
          Collection<@Nullable Object> items = (Collection<@Nullable Object>) maker.make();
          for (int left = in.readLength(1); left > 0; left--) {
            items.add(in.read(element));
          }
          return items;
        });
  }

  @SuppressWarnings("unchecked") // It is empty, and takes only entries of the declared types.
  private static Form map(Class<?> declared, Form keys, Form values, Maker maker) {
    return new Form(
        (out, value) -> {
          checkOrder(declared, value);
          Map<?, ?> map = (Map<?, ?>) value;
          out.writeInt(map.size());
          for (Map.Entry<?, ?> entry : map.entrySet()) {
            out.write(keys, entry.getKey());
            out.write(values, entry.getValue());
          }
        },
        in -> {
          var map = (Map<@Nullable Object, @Nullable Object>) maker.make();
          for (int left = in.readLength(2); left > 0; left--) {
            map.put(in.read(keys), in.read(values));
          }
          return map;
        });
  }

  private static Form entry(Form key, Form value) {
    return new Form(
        (out, entry) -> {
          out.write(key, ((Map.Entry<?, ?>) entry).getKey());
          out.write(value, ((Map.Entry<?, ?>) entry).getValue());
        },
        in -> new AbstractMap.SimpleEntry<>(in.read(key), in.read(value)));
  }

  /** Refuses a value whose order the receiver's copy would not have. */
  private static void checkOrder(Class<?> declared, Object value) {
    Comparator<?> comparator = null;
    if (value instanceof SortedSet<?> set && SortedSet.class.isAssignableFrom(declared)) {
      comparator = set.comparator();
    } else if (value instanceof SortedMap<?, ?> map && SortedMap.class.isAssignableFrom(declared)) {
      comparator = map.comparator();
    } else if (value instanceof PriorityQueue<?> queue && Queue.class.isAssignableFrom(declared)) {
      if (declared != PriorityQueue.class) {
        throw new IllegalArgumentException("a PriorityQueue must be declared as one");
      }
      comparator = queue.comparator();
    }
    if (comparator != null && !comparator.equals(Comparator.naturalOrder())) {
      throw new IllegalArgumentException(
          "the comparator of a " + value.getClass().getName() + " cannot be sent");
    }
  }
}
