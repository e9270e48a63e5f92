package jmpi.queue.daemon;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import jmpi.internal.report.HtmlPage;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.IoErrors;
import jmpi.queue.power.PowerSettings;
import jmpi.queue.report.Report;

/**
 * The queue's one page. Every user of the machine can reach loopback, so each request must bear a
 * token. It is in the address and not in a cookie, which the browser would send to every port.
 */
final class Page implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int TOKEN_BYTES = 16;
  private static final int MAX_FORM_BYTES = 1 << 20;

  /** Replaces the part above the form, so that what the user is typing stays. */
  private static final String REFRESH =
      """
      setInterval(async () => {
        try {
          const page = await (await fetch(location.href)).text();
          const status = new DOMParser().parseFromString(page, "text/html").getElementById("status");
          document.getElementById("status").replaceWith(status);
        } catch {
          document.getElementById("silent").hidden = false;
        }
      }, 3000);
      """;

  private final String token = random();
  private final Supplier<Report> report;
  private final LiveSettings settings;
  private final HttpServer server;

  Page(int port, Supplier<Report> report, LiveSettings settings) {
    this.report = report;
    this.settings = settings;
    try {
      server = HttpServer.create(new InetSocketAddress(Inet4Address.ofLiteral(LOOPBACK), port), 0);
    } catch (IOException e) {
      throw CommandException.cannot("serve the page on port " + port, e);
    }
    server.createContext("/", this::handle);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.start();
  }

  private static String random() {
    byte[] bytes = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  String address() {
    return "http://" + LOOPBACK + ":" + server.getAddress().getPort() + "/?token=" + token;
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String query = String.valueOf(exchange.getRequestURI().getRawQuery());
      if (!MessageDigest.isEqual(("token=" + token).getBytes(UTF_8), query.getBytes(UTF_8))) {
        refuse(exchange, HTTP_FORBIDDEN, "Open the address that jmpiq page prints.");
      } else if (exchange.getRequestMethod().equals("POST")) {
        save(exchange);
      } else {
        show(exchange, HTTP_OK, SettingsForm.of(settings.get()), "");
      }
    }
  }

  private void save(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readNBytes(MAX_FORM_BYTES + 1);
    if (body.length > MAX_FORM_BYTES) {
      refuse(exchange, HTTP_ENTITY_TOO_LARGE, "The form is larger than the limit of 1 MiB.");
      return;
    }
    PowerSettings present = settings.get();
    SettingsForm form = SettingsForm.of(present);
    String problem;
    try {
      form = form.filledIn(new String(body, UTF_8));
      settings.save(form.settings());
      form = SettingsForm.of(settings.get());
      problem = "";
    } catch (CommandException e) {
      problem = e.getMessage();
    } catch (IOException e) {
      problem = "cannot write the file: " + IoErrors.reason(e);
    }
    boolean saved = problem.isEmpty();
    show(
        exchange,
        saved ? HTTP_OK : HTTP_BAD_REQUEST,
        form,
        saved ? "Saved." : "Not saved: " + problem + ".");
  }

  private void show(HttpExchange exchange, int status, SettingsForm form, String outcome)
      throws IOException {
    HtmlPage page = new HtmlPage("jmpiq");
    page.markup("<div id=\"status\"><p id=\"silent\" class=\"warning\" hidden>");
    page.markup("The queue does not answer, so this is out of date.</p>");
    report.get().addTo(page);
    page.markup("</div>");
    form.addTo(page, outcome);
    String nonce = random();
    page.markup("<script nonce=\"" + nonce + "\">" + REFRESH + "</script>");
    exchange
        .getResponseHeaders()
        .set(
            "Content-Security-Policy",
            "default-src 'none'; style-src 'unsafe-inline'; img-src data:; connect-src 'self';"
                + " form-action 'self'; frame-ancestors 'none'; script-src 'nonce-"
                + nonce
                + "'");
    send(exchange, status, "text/html", page.toString());
  }

  private static void refuse(HttpExchange exchange, int status, String reason) throws IOException {
    send(exchange, status, "text/plain", reason + "\n");
  }

  private static void send(HttpExchange exchange, int status, String type, String text)
      throws IOException {
    byte[] body = text.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    exchange.getResponseHeaders().set("Cache-Control", "no-store");
    exchange.getResponseHeaders().set("Referrer-Policy", "no-referrer");
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
