package jmpi.internal.report;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.math.BigDecimal;
import java.util.TreeMap;
import jmpi.internal.text.Table;
import jmpi.internal.text.Text;

/** The formats that programs read. */
final class DataText {
  private static final int JSON_FORMAT = 1;

  private DataText() {}

  static String csv(Document document) {
    StringBuilder out = new StringBuilder(Csv.line(document.csv().titles()));
    document.csv().rows().forEach(row -> out.append(Csv.line(row)));
    return out.toString();
  }

  static String json(Document document) {
    JsonObject root = new JsonObject();
    root.addProperty("format", JSON_FORMAT);
    new TreeMap<>(document.json()).forEach((key, table) -> root.add(key, objects(table)));
    JsonArray warnings = new JsonArray();
    document.allWarnings().forEach(warnings::add);
    root.add("warnings", warnings);
    return new GsonBuilder()
            .setPrettyPrinting()
            .serializeNulls()
            .disableHtmlEscaping()
            .create()
            .toJson(root)
        + "\n";
  }

  private static JsonArray objects(Table table) {
    JsonArray objects = new JsonArray();
    for (int row = 0; row < table.rowCount(); row++) {
      JsonObject object = new JsonObject();
      for (Table.Column column : table.columns()) {
        Table.Cell cell = column.cells().get(row);
        if (column.numeric()) {
          object.addProperty(
              column.title(),
              Double.isFinite(cell.number()) ? new BigDecimal(Text.plain(cell.number())) : null);
        } else {
          object.addProperty(column.title(), cell.text());
        }
      }
      objects.add(object);
    }
    return objects;
  }
}
