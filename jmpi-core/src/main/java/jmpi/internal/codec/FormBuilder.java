package jmpi.internal.codec;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works out the form of a declared type, and a fingerprint of its structure. */
final class FormBuilder {
  private final Map<Type, Form> forms = new HashMap<>();
  private final StringBuilder structure = new StringBuilder();

  /** Equal for equal types, so that a message of another type is refused and not misread. */
  int fingerprint() {
    return structure.toString().hashCode();
  }

  Form formOf(Type type) throws ReflectiveOperationException {
    structure.append(type.getTypeName()).append(';');
    Form form = forms.get(type);
    if (form == null) {
      // A type that contains itself meets this stand-in, which looks the real form up later.
      forms.put(
          type,
          new Form(
              (out, value) -> Objects.requireNonNull(forms.get(type)).writing().write(out, value),
              in -> Objects.requireNonNull(forms.get(type)).reading().read(in)));
      form = build(type);
      forms.put(type, form);
    }
    return form;
  }

  private Form build(Type type) throws ReflectiveOperationException {
    if (type instanceof ParameterizedType generic) {
      return container(generic);
    }
    if (type instanceof Class<?> plain) {
      Form known = PlainForms.of(plain);
      if (known != null) {
        return known;
      } else if (plain.isEnum()) {
        return enumeration(plain.getEnumConstants());
      } else if (plain.isArray()) {
        return array(plain.componentType());
      } else if (plain.isRecord()) {
        return record(plain);
      } else if (plain.isInterface() && plain.isSealed()) {
        return choice(plain.getPermittedSubclasses());
      }
    }
    throw unsupported(type);
  }

  private Form container(ParameterizedType type) throws ReflectiveOperationException {
    Type raw = type.getRawType();
    Type[] arguments = type.getActualTypeArguments();
    if (raw.equals(List.class)) {
      return sequence(formOf(arguments[0]), value -> (List<?>) value, items -> items);
    } else if (raw.equals(Set.class)) {
      return sequence(formOf(arguments[0]), value -> (Set<?>) value, LinkedHashSet::new);
    } else if (raw.equals(Optional.class)) {
      return sequence(
          formOf(arguments[0]),
          value -> ((Optional<?>) value).stream().toList(),
          items -> items.stream().findFirst());
    } else if (raw.equals(Map.class)) {
      return map(formOf(arguments[0]), formOf(arguments[1]));
    }
    throw unsupported(type);
  }

  private Form enumeration(Object[] constants) {
    Arrays.stream(constants).forEach(constant -> structure.append(((Enum<?>) constant).name()));
    List<Object> order = List.of(constants);
    return new Form(
        (out, value) -> out.writeInt(order.indexOf(value)), in -> order.get(in.buffer().getInt()));
  }

  private Form array(Class<?> element) throws ReflectiveOperationException {
    return sequence(
        formOf(element),
        value -> Arrays.asList((Object[]) value),
        items -> items.toArray((Object[]) Array.newInstance(element, 0)));
  }

  private static Form sequence(
      Form element,
      Function<Object, Collection<?>> open,
      Function<List<@Nullable Object>, Object> close) {
    return new Form(
        (out, value) -> {
          Collection<?> items = open.apply(value);
          out.writeInt(items.size());
          for (Object item : items) {
            out.write(element, item);
          }
        },
        in -> {
          List<@Nullable Object> items = new ArrayList<>();
          for (int left = in.readLength(1); left > 0; left--) {
            items.add(in.read(element));
          }
          return close.apply(items);
        });
  }

  private static Form map(Form keys, Form values) {
    return new Form(
        (out, value) -> {
          Map<?, ?> map = (Map<?, ?>) value;
          out.writeInt(map.size());
          for (Map.Entry<?, ?> entry : map.entrySet()) {
            out.write(keys, entry.getKey());
            out.write(values, entry.getValue());
          }
        },
        in -> {
          Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
          for (int left = in.readLength(2); left > 0; left--) {
            map.put(in.read(keys), in.read(values));
          }
          return map;
        });
  }

  private Form record(Class<?> type) throws ReflectiveOperationException {
    RecordComponent[] components = type.getRecordComponents();
    Form[] parts = new Form[components.length];
    Method[] accessors = new Method[components.length];
    for (int i = 0; i < parts.length; i++) {
      structure.append(components[i].getName()).append(':');
      parts[i] = formOf(components[i].getGenericType());
      accessors[i] = components[i].getAccessor();
      accessors[i].setAccessible(true);
    }
    Constructor<?> constructor =
        type.getDeclaredConstructor(
            Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
    constructor.setAccessible(true);
    return new Form(
        (out, value) -> {
          for (int i = 0; i < parts.length; i++) {
            out.write(parts[i], accessors[i].invoke(value));
          }
        },
        in -> {
          @Nullable Object[] arguments = new Object[parts.length];
          for (int i = 0; i < parts.length; i++) {
            arguments[i] = in.read(parts[i]);
          }
          return constructor.newInstance(arguments);
        });
  }

  private Form choice(Class<?>[] cases) throws ReflectiveOperationException {
    Form[] options = new Form[cases.length];
    for (int i = 0; i < cases.length; i++) {
      options[i] = formOf(cases[i]);
    }
    return new Form(
        (out, value) -> {
          int index = 0;
          while (!cases[index].isInstance(value)) {
            index++;
          }
          out.writeInt(index);
          out.write(options[index], value);
        },
        in -> in.read(options[in.buffer().getInt()]));
  }

  private static IllegalArgumentException unsupported(Type type) {
    return new IllegalArgumentException(
        type.getTypeName() + " is no record, enum, string, primitive, array or container of those");
  }
}
