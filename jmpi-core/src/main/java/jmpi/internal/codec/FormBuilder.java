package jmpi.internal.codec;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Works out the form of a declared type, and a fingerprint of its structure. */
final class FormBuilder {
  private final Map<String, Form> forms = new HashMap<>();
  private final StringBuilder structure = new StringBuilder();

  /** Equal for equal types, so that a message of another type is refused and not misread. */
  int fingerprint() {
    return structure.toString().hashCode();
  }

  Form formOf(DeclaredType declared) throws ReflectiveOperationException {
    String type = declared.toString();
    structure.append(type).append(';');
    Form form = forms.get(type);
    if (form == null) {
      // A type that contains itself meets this stand-in, which looks the real form up later.
      forms.put(
          type,
          new Form(
              (out, value) -> Objects.requireNonNull(forms.get(type)).writing().write(out, value),
              in -> Objects.requireNonNull(forms.get(type)).reading().read(in)));
      form = build(declared);
      forms.put(type, form);
    }
    return form;
  }

  private Form build(DeclaredType type) throws ReflectiveOperationException {
    Class<?> raw = type.raw();
    Form known = PlainForms.of(raw);
    if (known != null) {
      return known;
    } else if (raw.isEnum()) {
      return enumeration(raw.getEnumConstants());
    } else if (raw.isRecord()) {
      return record(type);
    } else if (raw.isInterface() && raw.isSealed()) {
      return choice(type);
    }
    Form container = ContainerForms.of(type, this);
    Form form = container != null ? container : ValueForms.of(raw);
    if (form == null) {
      throw new IllegalArgumentException(
          type + " is no record, enum, primitive, array, or collection or value type of the JDK");
    }
    return form;
  }

  private Form enumeration(Object[] constants) {
    Arrays.stream(constants).forEach(constant -> structure.append(((Enum<?>) constant).name()));
    List<Object> order = List.of(constants);
    return new Form(
        (out, value) -> out.writeInt(order.indexOf(value)), in -> order.get(in.buffer().getInt()));
  }

  private Form record(DeclaredType declared) throws ReflectiveOperationException {
    Class<?> type = declared.raw();
    RecordComponent[] components = type.getRecordComponents();
    Form[] parts = new Form[components.length];
    Method[] accessors = new Method[components.length];
    for (int i = 0; i < parts.length; i++) {
      structure.append(components[i].getName()).append(':');
      parts[i] = formOf(declared.resolve(components[i].getGenericType()));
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

  private Form choice(DeclaredType sealed) throws ReflectiveOperationException {
    Class<?>[] cases = sealed.raw().getPermittedSubclasses();
    Form[] options = new Form[cases.length];
    for (int i = 0; i < cases.length; i++) {
      options[i] = formOf(sealed.permitted(cases[i]));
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
}
