package jmpi.tests.kubernetes;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonParser;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Part of an object of Kubernetes. Paths are as in "spec.containers.0.image". */
public record Json(JsonElement element) {
  static final Json NONE = new Json(JsonNull.INSTANCE);

  static Json parse(String text) {
    return new Json(JsonParser.parseString(text));
  }

  public Json at(String path) {
    JsonElement here = element;
    for (String step : path.split("\\.", -1)) {
      if (here.isJsonArray() && Integer.parseInt(step) < here.getAsJsonArray().size()) {
        here = here.getAsJsonArray().get(Integer.parseInt(step));
      } else if (here.isJsonObject() && here.getAsJsonObject().has(step)) {
        here = here.getAsJsonObject().get(step);
      } else {
        return NONE;
      }
    }
    return new Json(here);
  }

  public boolean exists() {
    return !element.isJsonNull();
  }

  public boolean has(String path) {
    return at(path).exists();
  }

  /** Empty if there is nothing. */
  public String text(String path) {
    return at(path).text();
  }

  String text() {
    return !exists() ? "" : element.isJsonPrimitive() ? element.getAsString() : element.toString();
  }

  public List<Json> list(String path) {
    return has(path)
        ? at(path).element.getAsJsonArray().asList().stream().map(Json::new).toList()
        : List.of();
  }

  public Map<String, String> map(String path) {
    return at(path).fields();
  }

  Map<String, String> fields() {
    Map<String, String> map = new LinkedHashMap<>();
    if (exists()) {
      element.getAsJsonObject().asMap().forEach((k, v) -> map.put(k, new Json(v).text()));
    }
    return map;
  }

  public Json condition(String type) {
    return list("status.conditions").stream()
        .filter(condition -> condition.text("type").equals(type))
        .findAny()
        .orElse(NONE);
  }

  @Override
  public String toString() {
    return text();
  }
}
