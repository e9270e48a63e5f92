package jmpi.internal.datatype;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import jmpi.Data;
import jmpi.MpiException;
import jmpi.MpiException.Kind;

/** The innermost arrays of a nested array, in row-major order. */
final class Rows {
  final Primitive type;
  private final List<View> views = new ArrayList<>();
  private final Set<Object> arrays = Collections.newSetFromMap(new IdentityHashMap<>());

  Rows(Object[] nested) {
    Class<?> row = nested.getClass();
    while (row.componentType().isArray()) {
      row = row.componentType();
    }
    type = PrimitiveArrays.elementOf(row);
    addAll(nested, "");
  }

  /** The rows' bytes, one row after another. */
  View joined() {
    return View.concatenate(views.toArray(new Data[0]));
  }

  /** Says no only if it is certain that a view touches none of the rows. */
  boolean mayOverlap(View other) {
    if (other.memory.array instanceof Rows rows) {
      return !Collections.disjoint(arrays, rows.arrays);
    }
    if (!other.parts().isEmpty()) {
      return other.parts().stream().anyMatch(this::mayOverlap);
    }
    if (other.memory.array != null) {
      return arrays.contains(other.memory.array);
    }
    // A read-only segment does not tell its array.
    MemorySegment segment = other.memory();
    return !segment.isNative() && segment.heapBase().map(arrays::contains).orElse(true);
  }

  private void addAll(Object[] nested, String path) {
    for (int i = 0; i < nested.length; i++) {
      Object row = nested[i];
      if (row == null) {
        throw refusal(path, i, "is null");
      } else if (row instanceof Object[] inner) {
        addAll(inner, path + "[" + i + "]");
      } else {
        View view = PrimitiveArrays.view(row);
        // A receive or a reduction would write such a row twice, and keep the wrong elements.
        if (view.count > 0 && !arrays.add(row)) {
          throw refusal(path, i, "is the same array as an earlier row");
        }
        views.add(view);
      }
    }
  }

  private static MpiException refusal(String path, int index, String problem) {
    return new MpiException(
        Kind.BUFFER, "row " + path + "[" + index + "] of a nested array " + problem);
  }
}
