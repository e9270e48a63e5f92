package jmpi.internal.codec;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.List;

/**
 * A type with no variables or wildcards left in it.
 *
 * @param arguments those of a generic type, or the element type of an array
 */
record DeclaredType(Class<?> raw, List<DeclaredType> arguments) {
  /** Stops a record that holds itself with ever longer arguments. */
  private static final int MOST_DEPTH = 16;

  private static final DeclaredType OBJECT = new DeclaredType(Object.class, List.of());

  static DeclaredType of(Type type) {
    return OBJECT.resolve(type);
  }

  /** A type that is written in this one's declaration, and so may name its variables. */
  DeclaredType resolve(Type type) {
    if (type instanceof Class<?> plain) {
      return plain.isArray()
          ? resolve(plain.componentType()).array()
          : new DeclaredType(plain, List.of());
    } else if (type instanceof GenericArrayType array) {
      return resolve(array.getGenericComponentType()).array();
    } else if (type instanceof WildcardType wildcard) {
      return resolve(wildcard.getUpperBounds()[0]);
    } else if (type instanceof ParameterizedType generic) {
      DeclaredType resolved =
          new DeclaredType(
              (Class<?>) generic.getRawType(),
              Arrays.stream(generic.getActualTypeArguments()).map(this::resolve).toList());
      if (resolved.depth() > MOST_DEPTH) {
        throw new IllegalArgumentException("its type arguments nest over " + MOST_DEPTH + " deep");
      }
      return resolved;
    }
    int index = Arrays.<Type>asList(raw.getTypeParameters()).indexOf(type);
    if (index < 0) {
      throw new IllegalArgumentException(
          type + " is a type variable, which is unknown at run time");
    }
    return argument(index);
  }

  DeclaredType argument(int index) {
    if (arguments.isEmpty()) {
      throw new IllegalArgumentException(
          this + " needs its type arguments; name them with Codec.of(new TypeToken<...>() {})");
    }
    return arguments.get(index);
  }

  /** A class that this sealed interface permits, with the arguments that it takes over. */
  DeclaredType permitted(Class<?> subclass) {
    for (Type parent : subclass.getGenericInterfaces()) {
      if (parent instanceof ParameterizedType generic
          && generic.getRawType().equals(raw)
          && !arguments.isEmpty()) {
        List<Type> passed = List.of(generic.getActualTypeArguments());
        TypeVariable<?>[] variables = subclass.getTypeParameters();
        return new DeclaredType(
            subclass,
            Arrays.stream(variables)
                .map(own -> passed.contains(own) ? arguments.get(passed.indexOf(own)) : OBJECT)
                .toList());
      }
    }
    return of(subclass);
  }

  /** As {@link Type#getTypeName}. Checkpoints hold fingerprints of it, so it must not change. */
  @Override
  public String toString() {
    if (raw.isArray()) {
      return argument(0) + "[]";
    }
    return arguments.isEmpty()
        ? raw.getName()
        : arguments.stream().map(Object::toString).collect(joining(", ", raw.getName() + "<", ">"));
  }

  private DeclaredType array() {
    return new DeclaredType(raw.arrayType(), List.of(this));
  }

  private int depth() {
    return 1 + arguments.stream().mapToInt(DeclaredType::depth).max().orElse(0);
  }
}
