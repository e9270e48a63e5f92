package jmpi.tests.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import jmpi.tests.Product;

/** A headless Chromium, driven through its DevTools pipe. It can resolve no name. */
final class Browser implements AutoCloseable {
  private final Process chromium;
  private final Scanner messages;
  private final String session;
  private int serial;
  private int loads;

  Browser(Path folder) throws IOException {
    Product.requireCommand("chromium");
    List<String> words =
        new ArrayList<>(List.of("sh", "-c", "exec chromium \"$@\" 3<&0 4>&1 </dev/null >&2", "sh"));
    words.addAll(
        List.of("--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic"));
    words.addAll(List.of("--no-first-run", "--disable-background-networking", "--no-proxy-server"));
    words.addAll(
        List.of("--disable-component-update", "--disable-sync", "--window-size=1300,1100"));
    words.add("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    words.add("--user-data-dir=" + folder.resolve("browser"));
    if (System.getProperty("user.name").equals("root")) {
      words.add("--no-sandbox");
    }
    ProcessBuilder builder = new ProcessBuilder(words);
    builder.environment().put("TMPDIR", folder.toString());
    chromium = builder.redirectError(folder.resolve("browser.log").toFile()).start();
    messages = new Scanner(chromium.getInputStream(), UTF_8).useDelimiter("\0");
    String tab =
        call("Target.createTarget", Map.of("url", "about:blank")).get("targetId").getAsString();
    session =
        call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .get("sessionId")
            .getAsString();
    call("Page.enable", Map.of());
  }

  private JsonObject call(String method, Map<String, Object> parameters) throws IOException {
    Map<String, Object> call =
        new HashMap<>(Map.of("id", ++serial, "method", method, "params", parameters));
    call.put("sessionId", session);
    chromium.getOutputStream().write((new Gson().toJson(call) + "\0").getBytes(UTF_8));
    chromium.getOutputStream().flush();
    JsonObject answer;
    do {
      answer = next();
    } while (!answer.has("id"));
    assertThat(answer.keySet()).as(answer.toString()).contains("result");
    return answer.getAsJsonObject("result");
  }

  private JsonObject next() {
    JsonObject message = JsonParser.parseString(messages.next()).getAsJsonObject();
    if (message.has("method")
        && message.get("method").getAsString().equals("Page.frameNavigated")) {
      String url =
          message.getAsJsonObject("params").getAsJsonObject("frame").get("url").getAsString();
      loads += url.startsWith("http") ? 1 : 0;
    }
    return message;
  }

  /** The value of an expression in the page, as text. A promise is awaited. */
  String evaluate(String expression) throws IOException {
    JsonObject result =
        call("Runtime.evaluate", Map.of("expression", expression, "awaitPromise", true));
    assertThat(result.keySet()).as(result.toString()).doesNotContain("exceptionDetails");
    return String.valueOf(
        new Gson().fromJson(result.getAsJsonObject("result").get("value"), String.class));
  }

  /** Evaluates an expression that leads to another page, and waits for that page. */
  void navigate(String expression) throws IOException {
    int before = loads;
    evaluate("setTimeout(() => " + expression + ")");
    while (loads == before) {
      next();
    }
    evaluate(
        "new Promise(done => document.readyState == 'complete' ? done() : onload = () => done())");
  }

  void screenshot(Path file) throws IOException {
    JsonObject shot = call("Page.captureScreenshot", Map.of("captureBeyondViewport", true));
    Files.write(file, Base64.getDecoder().decode(shot.get("data").getAsString()));
  }

  @Override
  public void close() {
    List<ProcessHandle> processes = new ArrayList<>(chromium.descendants().toList());
    processes.add(chromium.toHandle());
    processes.forEach(ProcessHandle::destroyForcibly);
    // A child that still lives may write to the folder while the test removes it.
    CompletableFuture.allOf(
            processes.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, 5, TimeUnit.SECONDS)
        .join();
  }
}
